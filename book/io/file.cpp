#include "book/io/file.hpp"

#include <cerrno>
#include <system_error>

#include "book/io/text.hpp"

namespace outflank {
namespace {

Error file_error(const std::string& verb, const std::filesystem::path& file, int cause) {
  return {ErrorCode::kIoError, "cannot " + verb + " " + printable(file.string()) + ": " +
                                   std::generic_category().message(cause)};
}

}  // namespace

Error read_error(const std::filesystem::path& file, int cause) {
  return file_error("read", file, cause);
}

Error write_error(const std::filesystem::path& file, int cause) {
  return file_error("write", file, cause);
}

bool write_output(std::string_view bytes) {
  const int cause = write_all(Stream::kOutput, bytes) ? 0 : errno;
  if (cause != 0 && cause != EPIPE && cause != ECONNRESET) {
    throw write_error("to the standard output", cause);
  }
  return cause == 0;
}

}  // namespace outflank
