// Ends a command whose answers nobody reads any more.
#pragma once

#include <memory>

namespace outflank {

// Once the reader of stdout has gone, it raises the SIGPIPE that the next write would raise. So a
// long search does not outlive the program that asked for it, unless the command ignores SIGPIPE.
class ReaderWatch {
 public:
  ReaderWatch();

 private:
  const std::shared_ptr<bool> lifetime_ = std::make_shared<bool>();
};

}  // namespace outflank
