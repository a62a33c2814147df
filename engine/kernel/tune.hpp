#pragma once
#ifdef OUTFLANK_TUNE
#include <cstdlib>
#define TUNE(name, value) \
  inline const int name = std::getenv(#name) ? std::atoi(std::getenv(#name)) : (value)
#else
#define TUNE(name, value) inline constexpr int name = value
#endif
