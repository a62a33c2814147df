// What the engine asks of the operating system. Each system has a file that answers.
#pragma once

#include <cstddef>

namespace outflank {

// Zeroed memory, or null if the system refuses. A page costs nothing until it is touched.
void* take_pages(std::size_t bytes);
void return_pages(void* start, std::size_t bytes);
void zero_pages(void* start, std::size_t bytes);
void prefer_huge_pages(void* start, std::size_t bytes);

double installed_bytes();
unsigned allowed_cores();  // Those that this process may run on.

}  // namespace outflank
