// The names of players and events: other spellings of them, and finding them by a part.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "book/database/database.hpp"

namespace outflank::database {

// Without the differences that do not make another name: case, blanks, and the kind of brackets,
// which GGF changes. It is empty for a name such as "???", which stands for nobody.
std::string folded_name(std::string_view name);

// One spelling of a player's name, and the person whom it names. Both are 0 for nobody.
struct Spelling {
  std::int64_t id = 0;
  std::int64_t person = 0;
};

// These add a name that is new, and must be called within a transaction.
Spelling add_player(Database& database, std::string_view name);
std::int64_t add_event(Database& database, std::string_view name);  // 0 for none.

std::int64_t person_named(Database& database, std::string_view name);  // 0 if there is none.
std::string name_of_person(Database& database, std::int64_t person);
std::vector<std::int64_t> spellings_of(Database& database, std::int64_t person);

// From now on the others are spellings of `name`. No game need have any of them yet.
void add_aliases(Database& database, const std::string& name,
                 const std::vector<std::string>& others);

// Makes each of the others a person of its own again. Throws Error if it is no spelling of `name`.
void remove_aliases(Database& database, const std::string& name,
                    const std::vector<std::string>& others);

struct Alias {
  std::string name;
  std::string other;
};
std::vector<Alias> all_aliases(Database& database);

struct NameFound {
  std::int64_t id;  // Of a person, or of an event.
  std::string name;
  std::int64_t games;
};

// The names that hold every word of the text, in any case and with any accents. Those with the
// most games come first.
std::vector<NameFound> find_players(Database& database, std::string_view text);
std::vector<NameFound> find_events(Database& database, std::string_view text);
// The events whose names hold the text as it stands, in any case and with any accents.
std::vector<std::int64_t> events_holding(Database& database, std::string_view text);

}  // namespace outflank::database
