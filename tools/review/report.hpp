// Reviews as text for a terminal, as JSON and as a web page.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "book/io/atomic_file.hpp"
#include "tools/review/review.hpp"

namespace outflank::review {

std::string review_text(const Review& review);
std::string summary_text(const Summary& summary);

// One object on one line, without its end.
std::string review_json(const Review& review);
std::string player_json(const std::string& name, const PlayerSummary& player);

std::string_view page_template();  // The text of page.html.

// One file that needs no other. It replaces the old one only in finish().
class Page {
 public:
  explicit Page(const std::filesystem::path& path);

  void add(const Review& review);
  void finish(const Summary& summary);

 private:
  void write_data(std::string_view kind, const std::string& json);

  AtomicFile file_;
};

}  // namespace outflank::review
