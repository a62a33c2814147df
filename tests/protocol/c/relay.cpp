// Passes each line of its input to the C library, so that a test can ask it what it asks the
// program.
#include <iostream>
#include <string>

#include "protocol/c/outflank.h"

int main(int argc, char** argv) {
  outflank_engine* engine = outflank_open(argc > 1 ? argv[1] : nullptr, nullptr);
  for (std::string line; std::getline(std::cin, line);) {
    char* reply = outflank_request(engine, line.c_str(), nullptr, nullptr);
    std::cout << reply << '\n' << std::flush;
    outflank_free(reply);
  }
  outflank_close(engine);
}
