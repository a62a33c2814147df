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

enum class Dialect : std::uint8_t { kNBoard, kGtp, kJson, kEdax, kCassio, kXboard };

std::vector<std::string> dialect_names();  // As --protocol takes them.
std::string_view dialect_name(Dialect dialect);
std::optional<Dialect> find_dialect(std::string_view name);
Dialect detect_dialect(std::string_view first_line);
// Whether it answers even an empty line, or speaks first. Its name as a first line then opens it.
bool opens_by_name(Dialect dialect);

std::unique_ptr<Session> make_session(Dialect dialect, Client client);

}  // namespace outflank
