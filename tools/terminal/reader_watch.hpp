// Ends a command whose answers nobody reads any more.
#pragma once

#include <thread>

#include "book/io/descriptor.hpp"

namespace outflank {

// Once the reader of stdout has gone, it raises the SIGPIPE that the next write would raise. So a
// long search does not outlive the program that asked for it, unless the command ignores SIGPIPE.
class ReaderWatch {
 public:
  ReaderWatch();
  ~ReaderWatch();

 private:
  void watch() const;

  Pipe done_;
  std::thread watcher_;
};

}  // namespace outflank
