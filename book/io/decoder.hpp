// Bytes in a named encoding to UTF-8, by the system's converters.
#pragma once

#include <string>
#include <string_view>

namespace outflank {

class Decoder {
 public:
  explicit Decoder(const std::string& encoding);  // Throws Error for an unknown name.
  ~Decoder();
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  // Moves whole characters from the front of `bytes` to the end of `text`. False if it stopped at
  // bytes that are no character.
  bool decode(std::string_view& bytes, std::string& text);

 private:
  void* converter_;
};

}  // namespace outflank
