// The line protocols that the program speaks, by name and by their first line.
// To add one, give it a folder, a name here and a row in dialect.cpp.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace outflank {

class Session;
struct Client;

enum class Dialect : std::uint8_t { kNBoard, kGtp, kJson };

std::vector<std::string> dialect_names();  // As --protocol takes them.
std::optional<Dialect> find_dialect(std::string_view name);
Dialect detect_dialect(std::string_view first_line);

std::unique_ptr<Session> make_session(Dialect dialect, Client client);

}  // namespace outflank
