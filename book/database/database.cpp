#include "book/database/database.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include "book/io/real_path.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank::database {
namespace {

constexpr std::int64_t kApplicationId = 0x4f464c4b;  // "OFLK"
constexpr std::int64_t kSchemaVersion = 1;

// In a reference to a player or an event, 0 means unknown. A `position` is a PositionKey's bytes.
constexpr const char* kSchema = R"(
CREATE TABLE players (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  folded TEXT NOT NULL,
  person INTEGER NOT NULL,  -- The row of the main spelling.
  games INTEGER NOT NULL DEFAULT 0);
CREATE INDEX players_by_folded ON players (folded);
CREATE INDEX players_by_person ON players (person);
CREATE TABLE events (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  games INTEGER NOT NULL DEFAULT 0);
CREATE TABLE games (
  id INTEGER PRIMARY KEY,
  fingerprint INTEGER NOT NULL,  -- Of the moves, and the same for their mirror images.
  start TEXT,  -- The board, unless it is the usual one.
  moves BLOB NOT NULL,  -- A byte each: 0 is a1, 63 is h8 and 64 a pass.
  black INTEGER NOT NULL,
  white INTEGER NOT NULL,
  event INTEGER NOT NULL,
  date TEXT NOT NULL,
  result TEXT,  -- As recorded.
  wthor_numbers INTEGER NOT NULL,
  perfect_empties INTEGER,
  perfect_margin INTEGER,
  extras TEXT);  -- JSON: ratings, clocks, komi, and what is noted of the moves.
CREATE INDEX games_by_fingerprint ON games (fingerprint);

-- The index of the games.
CREATE TABLE game_sets (
  term BLOB NOT NULL,
  block INTEGER NOT NULL,
  games BLOB NOT NULL,
  UNIQUE (term, block));
CREATE TABLE rare_positions (bucket INTEGER PRIMARY KEY, entries BLOB NOT NULL);

-- The user's own work.
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE reviews (
  game INTEGER PRIMARY KEY,
  level INTEGER NOT NULL,
  searched_sides INTEGER NOT NULL,  -- For puzzles: 1 is Black, 2 is White, and 3 both.
  review TEXT NOT NULL);
CREATE TABLE cards (
  id INTEGER PRIMARY KEY,
  position BLOB NOT NULL UNIQUE,
  game INTEGER NOT NULL,
  puzzle TEXT NOT NULL,
  stability REAL NOT NULL,
  difficulty REAL NOT NULL,
  last_try INTEGER,
  due INTEGER,
  dropped INTEGER NOT NULL);
CREATE TABLE card_games (card INTEGER, game INTEGER, PRIMARY KEY (card, game)) WITHOUT ROWID;
CREATE TABLE lines (
  id INTEGER PRIMARY KEY,
  colour INTEGER NOT NULL,
  moves TEXT NOT NULL,
  UNIQUE (colour, moves));
CREATE TABLE comments (position BLOB PRIMARY KEY, comment TEXT NOT NULL);
)";

// The path is absolute, since SQLite gives some relative names a meaning of its own.
std::string checked_path(const std::filesystem::path& file, IfMissing if_missing) {
  constexpr std::uintmax_t kSmallestPage = 512;  // SQLite would write over some shorter files.
  const std::string name = printable(file.string());
  std::error_code error;
  if (!std::filesystem::exists(file, error)) {
    if (if_missing == IfMissing::kRefuse) {
      throw Error(ErrorCode::kIoError, "there is no such database; `outflank db import` makes one",
                  name);
    }
  } else if (const std::uintmax_t size = std::filesystem::file_size(file, error);
             error || (size > 0 && size < kSmallestPage)) {
    throw Error(ErrorCode::kBadFile, "this is not a database of outflank", name);
  }
  return std::filesystem::absolute(file).string();
}

// Throws Error unless the file is empty, or is ours.
bool is_blank(Sqlite& file) {
  const Transaction reading(file, Transaction::kRead);
  const std::int64_t application = file.integer("PRAGMA application_id");
  if (application == 0 && file.integer("SELECT count(*) FROM sqlite_master") == 0) {
    return true;
  }
  if (application != kApplicationId) {
    throw Error(ErrorCode::kBadFile, "this is the database of another program", file.name());
  }
  if (const std::int64_t version = file.integer("PRAGMA user_version"); version != kSchemaVersion) {
    throw Error(ErrorCode::kBadFile,
                fmt::format("the database has version {}, and this program reads version {}",
                            version, kSchemaVersion),
                file.name());
  }
  return false;
}

// With a write-ahead log, readers go on while another program writes. SQLite does not wait for the
// lock that the change needs, which matters if two programs create the file at once.
void use_write_ahead_log(Sqlite& file) {
  constexpr auto kPause = std::chrono::milliseconds(10);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (true) {
    try {
      return file.run_script("PRAGMA journal_mode = WAL");
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kBusy || std::chrono::steady_clock::now() > deadline) {
        throw;
      }
      std::this_thread::sleep_for(kPause);
    }
  }
}

}  // namespace

Database::Database(const std::filesystem::path& file, IfMissing if_missing)
    : Sqlite(checked_path(file, if_missing), printable(file.string())), file_(real_path(file)) {
  prepare();
}

Database::Database() : Sqlite(":memory:", "") {
  prepare();
}

GameId Database::last_game_id() {
  return static_cast<GameId>(
      std::max(integer("SELECT max(id) FROM games"),
               integer("SELECT value FROM settings WHERE name = 'last_game_id'")));
}

bool Database::owns(const std::filesystem::path& file) const {
  return std::ranges::any_of(std::array{"", "-wal", "-shm"}, [&](const char* suffix) {
    std::error_code missing;
    return !file_.empty() && std::filesystem::equivalent(file, file_.string() + suffix, missing);
  });
}

void Database::prepare() {
  if (is_blank(*this)) {
    Transaction creation(*this, Transaction::kWrite);
    if (is_blank(*this)) {
      run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                             kApplicationId, kSchemaVersion, kSchema));
    }
    creation.commit();
  }
  use_write_ahead_log(*this);
  // A commit survives a loss of power. The cache may grow to 32 MB, and the log shrinks to 4 MB.
  run_script(
      "PRAGMA synchronous = FULL; PRAGMA cache_size = -32768; "
      "PRAGMA journal_size_limit = 4194304");
}

}  // namespace outflank::database
