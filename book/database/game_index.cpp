#include "book/database/game_index.hpp"

#include <algorithm>
#include <tuple>

#include "book/database/dates.hpp"
#include "book/database/stored_game.hpp"
#include "book/io/input.hpp"

namespace outflank::database {
namespace {

constexpr int kBucketBits = 14;
constexpr std::size_t kEntryBytes = 3;     // A check byte from the hash, then the game's offset.
constexpr std::size_t kMostRareGames = 8;  // Of one position in one block.

constexpr const char* kSetsBetween =
    "SELECT term, block, games FROM game_sets WHERE term BETWEEN ? AND ?";

// The high byte comes first, so that terms sort as their values do.
std::string fact_term(Fact fact, std::int64_t value) {
  std::string term(1, static_cast<char>(fact));
  for (int shift = 24; shift >= 0; shift -= 8) {
    term += static_cast<char>(value >> shift);
  }
  return term;
}

std::int64_t value_in_term(std::string_view term) {
  return static_cast<std::int64_t>(little_endian(std::string(term.rbegin(), term.rend() - 1)));
}

std::string move_term(const PositionKey& key, Move move) {
  return 'p' + key.bytes() + static_cast<char>(move);
}

std::int64_t bucket_of(GameId block, std::uint64_t hash) {
  return static_cast<std::int64_t>(std::uint64_t{block} << kBucketBits |
                                   hash >> (64 - kBucketBits));
}

std::int64_t bucket_of(const Visit& visit) {
  return bucket_of(visit.game / kBlockGames, visit.hash);
}

std::string read_bucket(Database& database, std::int64_t bucket) {
  Rows rows = database.query("SELECT entries FROM rare_positions WHERE bucket = ?", bucket);
  return rows.next() ? rows.text(0) : "";
}

// The offsets of the games that may have the position.
std::vector<GameId> candidates_in(std::string_view entries, std::uint64_t hash) {
  std::vector<GameId> offsets;
  for (std::size_t place = 0; place + kEntryBytes <= entries.size(); place += kEntryBytes) {
    if (entries[place] == static_cast<char>(hash)) {
      offsets.push_back(static_cast<GameId>(little_endian(entries.substr(place + 1, 2))));
    }
  }
  return offsets;
}

}  // namespace

std::vector<Visit> visits_of(const Game& game) {
  std::vector<Visit> visits;
  visits.reserve(game.positions().size());
  for (std::size_t index = 0; index < game.positions().size(); ++index) {
    const Move move = index < game.moves().size() ? game.moves()[index] : kNoMove;
    if (move != kPass) {
      const Orientation seen(game.positions()[index]);
      visits.push_back(
          {seen.key(), seen.key().hash(), move == kNoMove ? move : seen.to_key(move), 0});
    }
  }
  return visits;
}

void IndexWriter::add(GameId game, Fact fact, std::int64_t value) {
  sets_[{fact_term(fact, value), game / kBlockGames}].push_back(game);
}

void IndexWriter::add(GameId game, const std::vector<Visit>& visits) {
  for (const Visit& visit : visits) {
    visits_.emplace_back(visit).game = game;
  }
}

// The visits that are not rare join the sets.
void IndexWriter::write_rare_positions(Database& database) {
  std::ranges::sort(visits_, {}, [](const Visit& visit) {
    return std::tuple(visit.game / kBlockGames, visit.hash, visit.game);
  });
  for (auto visit = visits_.begin(); visit != visits_.end();) {
    const std::int64_t bucket = bucket_of(*visit);
    std::string entries = read_bucket(database, bucket);
    while (visit != visits_.end() && bucket_of(*visit) == bucket) {
      const std::uint64_t hash = visit->hash;
      const auto end = std::find_if(visit, visits_.end(), [&](const Visit& later) {
        return later.hash != hash || bucket_of(later) != bucket;
      });
      const bool is_rare = candidates_in(entries, hash).size() + (end - visit) <= kMostRareGames;
      for (; visit != end; ++visit) {
        const GameId game = visit->game;
        if (is_rare) {
          entries +=
              {static_cast<char>(hash), static_cast<char>(game), static_cast<char>(game >> 8)};
        } else {
          sets_[{move_term(visit->key, visit->move), game / kBlockGames}].push_back(game);
        }
      }
    }
    database.run("REPLACE INTO rare_positions VALUES (?, ?)", bucket, Blob{entries});
  }
}

void IndexWriter::write(Database& database) {
  write_rare_positions(database);
  for (const auto& [place, games] : sets_) {
    const auto& [term, block] = place;
    std::string stored;
    if (Rows rows = database.query("SELECT games FROM game_sets WHERE term = ? AND block = ?",
                                   Blob{term}, block);
        rows.next()) {
      stored = rows.bytes(0);
    }
    add_to_stored_block(stored, games);
    database.run(
        "INSERT INTO game_sets VALUES (?, ?, ?) "
        "ON CONFLICT (term, block) DO UPDATE SET games = excluded.games",
        Blob{term}, block, Blob{stored});
  }
}

IndexReader::IndexReader(Database& database)
    : database_(database),
      reading_(database, Transaction::kRead),
      last_id_(database.last_game_id()) {}

GameSet IndexReader::all_games() {
  GameSet games = GameSet::all(last_id_);
  games -= games_with(Fact::kDeleted, {0});
  return games;
}

void IndexReader::add_games(GameSet& games, Fact fact, std::int64_t least, std::int64_t most) {
  Rows rows =
      database_.query(kSetsBetween, Blob{fact_term(fact, least)}, Blob{fact_term(fact, most)});
  while (rows.next()) {
    games.add_block(rows.integer(1), rows.bytes(2));
  }
}

GameSet IndexReader::games_with(Fact fact, const std::vector<std::int64_t>& values) {
  GameSet games = no_games();
  for (const std::int64_t value : values) {
    add_games(games, fact, value, value);
  }
  return games;
}

std::vector<std::int64_t> IndexReader::years() {
  Rows rows = database_.query(
      "SELECT DISTINCT term FROM game_sets WHERE term BETWEEN ? AND ? ORDER BY term DESC",
      Blob{fact_term(Fact::kYear, 0)}, Blob{fact_term(Fact::kYear, kLastYear)});
  std::vector<std::int64_t> years;
  while (rows.next()) {
    years.push_back(value_in_term(rows.bytes(0)));
  }
  return years;
}

std::map<Move, GameSet> IndexReader::games_by_move(const PositionKey& key) {
  std::map<Move, GameSet> sets;
  const auto set_of = [&](Move move) -> GameSet& {
    return sets.try_emplace(move, last_id_).first->second;
  };
  Rows rows = database_.query(kSetsBetween, Blob{move_term(key, 0)}, Blob{move_term(key, kNoMove)});
  while (rows.next()) {
    set_of(rows.bytes(0).back()).add_block(rows.integer(1), rows.bytes(2));
  }
  for (GameId block = 0; block <= last_id_ / kBlockGames; ++block) {
    const std::string entries = read_bucket(database_, bucket_of(block, key.hash()));
    for (const GameId offset : candidates_in(entries, key.hash())) {
      const GameId id = block * kBlockGames + offset;
      if (!database_.has_game(id)) {
        continue;
      }
      const Game game = load_moves(database_, id);
      if (const std::optional<std::size_t> index = find_position(game, key)) {
        const bool ends = *index == game.moves().size();
        set_of(ends ? kNoMove : Orientation(game.positions()[*index]).to_key(game.moves()[*index]))
            .add(id);
      }
    }
  }
  return sets;
}

std::uint32_t count_games(Database& database) {
  return IndexReader(database).all_games().size();
}

}  // namespace outflank::database
