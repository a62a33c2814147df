// Reviews as text for a terminal, and as a web page.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "book/analysis/review.hpp"
#include "book/io/atomic_file.hpp"

namespace outflank::review {

std::string review_text(const Review& review);
std::string summary_text(const Summary& summary);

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
