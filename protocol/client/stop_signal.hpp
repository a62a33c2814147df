// A stop that poll() can wait for.
#pragma once

#include "book/io/descriptor.hpp"

namespace outflank::match {

// Any thread may call it.
class StopSignal {
 public:
  void raise() const { pipe_.writer.write_all("!"); }
  bool wait(int milliseconds = 0) const;                 // True if it has been raised.
  int descriptor() const { return pipe_.reader.get(); }  // Readable for ever once raised.

 private:
  Pipe pipe_;
};

}  // namespace outflank::match
