// Windows has no iconv. It numbers its encodings, and converts them to UTF-16.
#include <windows.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "book/io/decoder.hpp"
#include "book/io/system_windows.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

// Windows numbers these too, but does not convert them. The last stands for either byte order.
constexpr UINT kUtf16Le = 1200;
constexpr UINT kUtf16Be = 1201;
constexpr UINT kUtf16 = 1202;
constexpr std::size_t kMostBytesInCharacter = 4;

// The names are in lower case, without dashes.
constexpr auto kCodePages = std::to_array<std::pair<std::string_view, UINT>>({
    {"utf8", CP_UTF8}, {"utf16", kUtf16}, {"utf16le", kUtf16Le}, {"utf16be", kUtf16Be},
    {"ascii", 20127},  {"latin1", 28591}, {"latin2", 28592},     {"latin9", 28605},
    {"shiftjis", 932}, {"sjis", 932},     {"eucjp", 20932},      {"euckr", 949},
    {"gbk", 936},      {"gb2312", 936},   {"gb18030", 54936},    {"big5", 950},
    {"koi8r", 20866},  {"koi8u", 21866},  {"macintosh", 10000},
});
// A name may also be one of these and a number, which is added to the base.
constexpr auto kCodePageFamilies = std::to_array<std::pair<std::string_view, UINT>>(
    {{"cp", 0}, {"windows", 0}, {"ibm", 0}, {"iso8859", 28590}});

UINT code_page_named(const std::string& encoding) {
  std::string name = lower_case(encoding);
  std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
  for (const auto& [known, page] : kCodePages) {
    if (name == known) {
      return page;
    }
  }
  const char* const end = name.data() + name.size();
  for (const auto& [prefix, base] : kCodePageFamilies) {
    if (UINT number = 0; name.starts_with(prefix) &&
                         std::from_chars(name.data() + prefix.size(), end, number).ptr == end &&
                         ::IsValidCodePage(base + number) != FALSE) {
      return base + number;
    }
  }
  throw Error(ErrorCode::kBadValue,
              excerpt(encoding) + " is not an encoding; try a code page, such as cp1252 or cp932");
}

// Empty unless the bytes are whole characters.
std::string whole_characters(UINT page, std::string_view bytes) {
  std::wstring units(bytes.size(), L'\0');
  if (page != kUtf16Le && page != kUtf16Be) {
    const int size = static_cast<int>(bytes.size());
    units.resize(
        ::MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), size, units.data(), size));
    return to_utf8(units);
  }
  units.resize(bytes.size() / 2);
  const std::size_t high = page == kUtf16Le ? 1 : 0;
  for (std::size_t at = 0; at < units.size(); ++at) {
    units[at] = MAKEWORD(bytes[2 * at + 1 - high], bytes[2 * at + high]);
  }
  const bool is_whole =
      bytes.size() % 2 == 0 &&
      ::WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units.data(),
                            static_cast<int>(units.size()), nullptr, 0, nullptr, nullptr) != 0;
  return is_whole ? to_utf8(units) : "";
}

}  // namespace

Decoder::Decoder(const std::string& encoding) : converter_(new UINT(code_page_named(encoding))) {}

Decoder::~Decoder() {
  delete static_cast<UINT*>(converter_);
}

// Windows does not say where a conversion fails, so after a failure the pieces become shorter.
bool Decoder::decode(std::string_view& bytes, std::string& text) {
  UINT& page = *static_cast<UINT*>(converter_);
  if (page == kUtf16) {
    if (bytes.size() < 2) {
      return true;
    }
    page = bytes.starts_with("\xfe\xff") ? kUtf16Be : kUtf16Le;
  }
  for (std::size_t size = bytes.size(); size > 0;) {
    if (const std::string piece = whole_characters(page, bytes.substr(0, size)); !piece.empty()) {
      text += piece;
      bytes.remove_prefix(size);
      size = bytes.size();
    } else {
      size = size > kMostBytesInCharacter ? std::max(size / 2, kMostBytesInCharacter) : size - 1;
    }
  }
  return bytes.size() < kMostBytesInCharacter;
}

}  // namespace outflank
