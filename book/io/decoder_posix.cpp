#include "book/io/decoder.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank {

Decoder::Decoder(const std::string& encoding) {
  // Python's "latin-1", "utf-16-le" and "euc_jp" are known to iconv without their dashes.
  std::string undashed = encoding;
  std::erase_if(undashed, [](char c) { return c == '-' || c == '_'; });
  for (const std::string& name : {encoding, undashed}) {
    converter_ = ::iconv_open("UTF-8", name.c_str());
    if (reinterpret_cast<std::intptr_t>(converter_) != -1) {
      return;
    }
  }
  throw Error(ErrorCode::kBadValue,
              excerpt(encoding) + " is not an encoding; `iconv -l` lists their names");
}

Decoder::~Decoder() {
  ::iconv_close(static_cast<iconv_t>(converter_));
}

bool Decoder::decode(std::string_view& bytes, std::string& text) {
  std::array<char, 1 << 15> decoded;
  int cause = E2BIG;
  while (cause == E2BIG) {
    char* from = const_cast<char*>(bytes.data());
    std::size_t left = bytes.size();
    char* to = decoded.data();
    std::size_t room = decoded.size();
    const std::size_t result = ::iconv(static_cast<iconv_t>(converter_), &from, &left, &to, &room);
    cause = result == static_cast<std::size_t>(-1) ? errno : 0;
    text.append(decoded.data(), to);
    bytes.remove_prefix(bytes.size() - left);
  }
  return cause != EILSEQ;
}

}  // namespace outflank
