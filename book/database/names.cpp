#include "book/database/names.hpp"

#include <algorithm>
#include <map>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank::database {
namespace {

// For the Latin, Greek and Cyrillic letters that names mostly have.
char32_t small_letter(char32_t c) {
  const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (within('A', 'Z') || (within(0xc0, 0xde) && c != 0xd7) || within(0x391, 0x3a9) ||
      within(0x410, 0x42f)) {
    return c + 0x20;
  }
  if (within(0x100, 0x12f) || within(0x14a, 0x177)) {
    return c | 1;
  }
  return within(0x139, 0x148) || within(0x179, 0x17e) ? c + c % 2 : c;
}

std::string without_accents(std::string_view folded) {
  // The plain letters for U+00E0 to U+017E.
  constexpr std::string_view kPlain =
      "aaaaaaaceeeeiiiidnooooo/ouuuuyty"
      "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkkllllllllll"
      "nnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzz";
  constexpr char32_t kFirst = 0xe0;
  static_assert(kFirst + kPlain.size() == 0x17f);
  std::string plain;
  while (!folded.empty()) {
    const char32_t c = take_character(folded);
    append_utf8(plain, c >= kFirst && c - kFirst < kPlain.size() ? kPlain[c - kFirst] : c);
  }
  return plain;
}

std::string searchable(std::string_view name) {
  return without_accents(folded_name(name));
}

bool holds_all(const std::string& name, const std::vector<std::string_view>& words) {
  return std::ranges::all_of(words,
                             [&](std::string_view word) { return name.find(word) != name.npos; });
}

void put_most_games_first(std::vector<NameFound>& names) {
  std::ranges::stable_sort(names, std::greater(), &NameFound::games);
}

}  // namespace

std::string folded_name(std::string_view name) {
  std::string folded;
  while (!name.empty()) {
    const char32_t c = take_character(name);
    if (c > ' ' && !is_control_character(c) && c != 0xa0 && c != 0x3000) {
      append_utf8(folded, c == '[' ? '(' : c == ']' ? ')' : small_letter(c));
    } else if (!folded.ends_with(' ')) {
      folded += ' ';
    }
  }
  return folded.find_first_not_of("? ") == folded.npos ? "" : std::string(trim(folded));
}

Spelling add_player(Database& database, std::string_view name) {
  const std::string folded = folded_name(name);
  if (folded.empty()) {
    return {};
  }
  if (Rows rows = database.query("SELECT id, person FROM players WHERE name = ?", name);
      rows.next()) {
    return {rows.integer(0), rows.integer(1)};
  }
  const std::int64_t id = database.integer("SELECT max(id) FROM players") + 1;
  const std::int64_t known = person_named(database, name);
  const Spelling added{id, known == 0 ? id : known};
  database.run("INSERT INTO players (id, name, folded, person) VALUES (?, ?, ?, ?)", id, name,
               folded, added.person);
  return added;
}

std::int64_t add_event(Database& database, std::string_view name) {
  if (folded_name(name).empty()) {
    return 0;
  }
  if (const std::int64_t id = database.integer("SELECT id FROM events WHERE name = ?", name)) {
    return id;
  }
  database.run("INSERT INTO events (name) VALUES (?)", name);
  return database.last_row_id();
}

std::int64_t person_named(Database& database, std::string_view name) {
  return database.integer("SELECT person FROM players WHERE folded = ?", folded_name(name));
}

std::string name_of_person(Database& database, std::int64_t person) {
  Rows rows = database.query("SELECT name FROM players WHERE id = ?", person);
  return rows.next() ? rows.text(0) : "";
}

std::vector<std::int64_t> spellings_of(Database& database, std::int64_t person) {
  std::vector<std::int64_t> ids;
  for (Rows rows = database.query("SELECT id FROM players WHERE person = ?", person);
       rows.next();) {
    ids.push_back(rows.integer(0));
  }
  return ids;
}

void add_aliases(Database& database, const std::string& name,
                 const std::vector<std::string>& others) {
  Transaction writing(database, Transaction::kWrite);
  const auto add = [&database](const std::string& spelling) {
    const Spelling added = add_player(database, spelling);
    if (added.id == 0) {
      throw Error(ErrorCode::kBadValue, excerpt(spelling) + " is nobody's name");
    }
    return added;
  };
  const Spelling main = add(name);
  const auto join = [&](std::int64_t person) {
    database.run("UPDATE players SET person = ? WHERE person = ?", main.id, person);
  };
  join(main.person);
  for (const std::string& spelling : others) {
    join(add(spelling).person);
  }
  writing.commit();
}

void remove_aliases(Database& database, const std::string& name,
                    const std::vector<std::string>& others) {
  Transaction writing(database, Transaction::kWrite);
  add_aliases(database, name, {});  // So the main spelling is none of those that leave.
  for (const std::string& spelling : others) {
    if (person_named(database, spelling) != person_named(database, name)) {
      throw Error(ErrorCode::kBadValue, excerpt(spelling) + " is no alias of " + excerpt(name));
    }
    database.run(
        "UPDATE players SET person = (SELECT min(id) FROM players WHERE folded = ?1) "
        "WHERE folded = ?1 AND folded != ?2",
        folded_name(spelling), folded_name(name));
  }
  writing.commit();
}

std::vector<Alias> all_aliases(Database& database) {
  Rows rows = database.query(
      "SELECT main.name, other.name FROM players other JOIN players main ON main.id = other.person "
      "WHERE other.id != main.id ORDER BY 1, 2");
  std::vector<Alias> aliases;
  while (rows.next()) {
    aliases.push_back({rows.text(0), rows.text(1)});
  }
  return aliases;
}

std::vector<NameFound> find_players(Database& database, std::string_view text) {
  struct Person {
    NameFound found{};
    bool matches = false;
  };
  const std::string wanted = searchable(text);
  const std::vector<std::string_view> words = split_words(wanted);
  std::map<std::int64_t, Person> people;
  for (Rows rows = database.query("SELECT person, id, name, folded, games FROM players");
       rows.next();) {
    Person& person = people[rows.integer(0)];
    if (rows.integer(0) == rows.integer(1)) {
      person.found = {rows.integer(0), rows.text(2), person.found.games};
    }
    person.found.games += rows.integer(4);
    person.matches = person.matches || holds_all(without_accents(rows.bytes(3)), words);
  }
  std::vector<NameFound> found;
  for (auto& [id, person] : people) {
    if (person.matches && person.found.games > 0) {
      found.push_back(std::move(person.found));
    }
  }
  put_most_games_first(found);
  return found;
}

std::vector<NameFound> find_events(Database& database, std::string_view text) {
  const std::string wanted = searchable(text);
  const std::vector<std::string_view> words = split_words(wanted);
  std::vector<NameFound> found;
  for (Rows rows = database.query("SELECT id, name, games FROM events WHERE games > 0");
       rows.next();) {
    if (holds_all(searchable(rows.bytes(1)), words)) {
      found.push_back({rows.integer(0), rows.text(1), rows.integer(2)});
    }
  }
  put_most_games_first(found);
  return found;
}

std::vector<std::int64_t> events_holding(Database& database, std::string_view text) {
  const std::string wanted = searchable(text);
  std::vector<std::int64_t> ids;
  for (const NameFound& event : find_events(database, text)) {
    if (!wanted.empty() && holds_all(searchable(event.name), {wanted})) {
      ids.push_back(event.id);
    }
  }
  return ids;
}

}  // namespace outflank::database
