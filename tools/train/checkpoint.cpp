#include "tools/train/checkpoint.hpp"

#include <cstring>

#include "book/io/atomic_file.hpp"
#include "book/io/input.hpp"
#include "engine/rules/checksum.hpp"
#include "engine/rules/error.hpp"

namespace outflank::train {
namespace {

// The file is this line, a CheckpointHeader, and then the Model as it lies in memory.
constexpr std::string_view kCheckpointHeading = "outflank-checkpoint 1\n";

struct CheckpointHeader {
  std::uint64_t fit;
  std::uint64_t rounds_done;
  std::uint64_t checksum;  // Of the model, plus the rounds.
};

std::string_view bytes_of(const auto& block) {
  return {reinterpret_cast<const char*>(&block), sizeof block};
}

}  // namespace

std::size_t Checkpoint::restore(Model& model) const {
  if (!std::filesystem::exists(path_)) {
    return 0;
  }
  const auto refuse = [this](const std::string& reason) {
    throw Error(ErrorCode::kBadFile,
                path_.string() + ": " + reason +
                    "; delete it to start the fit anew, or give another --out");
  };
  CheckpointHeader header{};
  ByteInput input(path_);
  std::string_view content = input.peek(kCheckpointHeading.size() + sizeof header + sizeof model);
  if (!content.starts_with(kCheckpointHeading)) {
    refuse("not the checkpoint of a fit");
  }
  content.remove_prefix(kCheckpointHeading.size());
  if (content.size() != sizeof header + sizeof model) {
    refuse("damaged: it is cut off");
  }
  std::memcpy(&header, content.data(), sizeof header);
  content.remove_prefix(sizeof header);
  if (header.fit != fit_) {
    refuse("the checkpoint is from a fit with other games or options");
  }
  if (header.checksum != checksum(content) + header.rounds_done) {
    refuse("damaged: the checksum is wrong");
  }
  std::memcpy(&model, content.data(), sizeof model);
  return header.rounds_done;
}

void Checkpoint::save(const Model& model, std::size_t rounds_done) const {
  AtomicFile file(path_);
  file.write(kCheckpointHeading);
  file.write(
      bytes_of(CheckpointHeader{fit_, rounds_done, checksum(bytes_of(model)) + rounds_done}));
  file.write(bytes_of(model));
  file.commit();
}

}  // namespace outflank::train
