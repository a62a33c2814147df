#include "engine/kernel/knobs.hpp"

#ifdef OUTFLANK_TUNING

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <sstream>

namespace outflank::kernel {

const std::array<int, kKnobs.size()> kTunedValues = [] {
  std::array<int, kKnobs.size()> values{};
  std::ranges::transform(kKnobs, values.begin(), &Knob::value);
  const char* const text = std::getenv("OUTFLANK_KNOBS");
  std::istringstream changes(text == nullptr ? "" : text);
  for (std::string name; std::getline(changes >> std::ws, name, '=');) {
    const auto* const found = std::ranges::find(kKnobs, name, &Knob::name);
    if (found == kKnobs.end() || !(changes >> values[found - kKnobs.begin()])) {
      std::cerr << "OUTFLANK_KNOBS: " << name << " is no knob, or its value is no number\n";
      std::exit(2);
    }
  }
  return values;
}();

}  // namespace outflank::kernel

#endif
