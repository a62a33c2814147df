#include "book/database/add_games.hpp"

#include <map>
#include <unordered_map>

#include "book/database/dates.hpp"
#include "book/database/game_index.hpp"
#include "book/database/names.hpp"
#include "book/database/stored_game.hpp"
#include "book/io/json.hpp"

namespace outflank::database {
namespace {

// What tells apart games that have the same moves. A 0 or an empty text is unknown.
struct Identity {
  std::int64_t black;  // The people, not their spellings.
  std::int64_t white;
  std::string event;  // Folded.
  std::string date;
  std::int64_t wthor_numbers;
};

template <class T>
bool agree(const T& first, const T& second) {
  return first == second || first == T{} || second == T{};
}

// WTHOR's numbers also count where its files of names were missing, or spell a name anew.
bool is_same_game(const Identity& ours, const Identity& theirs) {
  if (!dates_agree(ours.date, theirs.date)) {
    return false;
  }
  if (ours.wthor_numbers != 0 && theirs.wthor_numbers != 0) {
    return ours.wthor_numbers == theirs.wthor_numbers ||
           (ours.black != 0 && ours.white != 0 && ours.black == theirs.black &&
            ours.white == theirs.white && ours.event == theirs.event);
  }
  return agree(ours.black, theirs.black) && agree(ours.white, theirs.white) &&
         agree(ours.event, theirs.event);
}

std::int64_t fingerprint_of(const std::vector<Visit>& visits) {
  std::uint64_t fingerprint = 0;
  for (const Visit& visit : visits) {
    fingerprint = mix_bits(fingerprint ^ visit.hash);
  }
  return static_cast<std::int64_t>(fingerprint);
}

std::optional<Winner> winner_of(const GameRecord& record) {
  const std::optional<Outcome> outcome = record.outcome();
  if (!outcome) {
    return std::nullopt;
  }
  return outcome->margin > 0 ? kBlackWon : outcome->margin < 0 ? kWhiteWon : kNobodyWon;
}

template <class T>
bool fill_in(T& stored, const T& offered) {
  const bool fills = stored == T{} && offered != T{};
  if (fills) {
    stored = offered;
  }
  return fills;
}

// Returns whether `stored` has gained anything. No fact of the index changes, unless it was
// unknown.
bool complete(GameRecord& stored, const GameRecord& offered) {
  bool gained = fill_in(stored.wthor_numbers, offered.wthor_numbers);
  gained |= fill_in(stored.perfect_play, offered.perfect_play);
  for (const auto name : {&GameRecord::black, &GameRecord::white, &GameRecord::event}) {
    gained |= !folded_name(offered.*name).empty() && fill_in(stored.*name, offered.*name);
  }
  for (const auto text : {&GameRecord::black_rating, &GameRecord::white_rating,
                          &GameRecord::black_clock, &GameRecord::white_clock}) {
    gained |= fill_in(stored.*text, offered.*text);
  }
  const std::optional<int> year = year_of(offered.date);
  const bool is_fuller = offered.date.size() > stored.date.size();
  if (year_of(stored.date) ? year && is_fuller : year || is_fuller) {
    stored.date = offered.date;
    gained = true;
  }
  if (agree(winner_of(stored), winner_of(offered)) && fill_in(stored.result, offered.result)) {
    stored.komi = offered.komi;
    gained = true;
  }
  if (!extras_of(stored).contains("notes") && extras_of(offered).contains("notes")) {
    stored.notes = offered.notes;
    gained = true;
  }
  return gained;
}

class Batch {
 public:
  explicit Batch(Database& database) : database_(database), last_id_(database.game_count()) {}

  AddedGame add(const GameRecord& record) {
    const std::vector<Visit> visits = visits_of(record.game);
    const std::int64_t fingerprint = fingerprint_of(visits);
    if (const GameId known = find_twin(fingerprint, record)) {
      const GameRecord before = load_game(database_, known);
      if (GameRecord after = before; complete(after, record)) {
        store(known, fingerprint, before, after);
      }
      return {known, false};
    }
    index_.add(++last_id_, visits);
    store(last_id_, fingerprint, {}, record);
    return {last_id_, true};
  }

  void finish() {
    index_.write(database_);
    for (const auto& [id, games] : games_of_players_) {
      database_.run("UPDATE players SET games = games + ? WHERE id = ?", games, id);
    }
    for (const auto& [id, games] : games_of_events_) {
      database_.run("UPDATE events SET games = games + ? WHERE id = ?", games, id);
    }
  }

 private:
  Spelling player(const std::string& name) {
    const auto [place, is_new] = players_.try_emplace(name);
    return is_new ? place->second = add_player(database_, name) : place->second;
  }

  // Returns 0 if there is none. Very many games may share their moves, as wipe-outs do. So past the
  // first few, only those are tried that have this player, or nobody, as Black.
  GameId find_twin(std::int64_t fingerprint, const GameRecord& record) {
    constexpr std::int64_t kFirstFew = 64;
    const Identity ours{player(record.black).person, player(record.white).person,
                        folded_name(record.event), record.date, record.wthor_numbers};
    std::int64_t tried = 0;
    const auto find = [&](std::int64_t least_black, std::int64_t most_black, std::int64_t limit) {
      Rows rows = database_.query(
          "SELECT games.id, b.person, w.person, e.name, date, wthor_numbers FROM games "
          "LEFT JOIN players b ON b.id = black LEFT JOIN players w ON w.id = white "
          "LEFT JOIN events e ON e.id = event WHERE fingerprint = ? AND black BETWEEN ? AND ?",
          fingerprint, least_black, most_black);
      while (tried++ != limit && rows.next()) {
        if (is_same_game(ours, {rows.integer(1), rows.integer(2), folded_name(rows.bytes(3)),
                                rows.text(4), rows.integer(5)})) {
          return static_cast<GameId>(rows.integer(0));
        }
      }
      return GameId{0};
    };
    constexpr std::int64_t kNoLimit = std::numeric_limits<std::int64_t>::max();
    GameId twin = find(0, kNoLimit, ours.black == 0 ? kNoLimit : kFirstFew);
    if (twin == 0 && tried > kFirstFew && ours.black != 0) {
      twin = find(0, 0, kNoLimit);
      for (const std::int64_t spelling : spellings_of(database_, ours.black)) {
        twin = twin != 0 ? twin : find(spelling, spelling, kNoLimit);
      }
    }
    return twin;
  }

  // Writes the row, and tells the index of the facts that `before` lacked.
  void store(GameId id, std::int64_t fingerprint, const GameRecord& before,
             const GameRecord& record) {
    const NameIds names{player(record.black).id, player(record.white).id,
                        add_event(database_, record.event)};
    store_game(database_, id, fingerprint, record, names);
    const auto add_name = [&](const std::string& old, Fact fact, std::int64_t name, auto& games) {
      if (old.empty() && name != 0) {
        index_.add(id, fact, name);
        ++games[name];
      }
    };
    add_name(before.black, Fact::kBlack, names.black, games_of_players_);
    add_name(before.white, Fact::kWhite, names.white, games_of_players_);
    add_name(before.event, Fact::kEvent, names.event, games_of_events_);
    if (const std::optional<int> year = year_of(record.date); year && !year_of(before.date)) {
      index_.add(id, Fact::kYear, *year);
    }
    if (const std::optional<Winner> winner = winner_of(record); winner && !winner_of(before)) {
      index_.add(id, Fact::kWinner, *winner);
    }
  }

  Database& database_;
  GameId last_id_;
  IndexWriter index_;
  std::unordered_map<std::string, Spelling> players_;
  std::map<std::int64_t, int> games_of_players_;
  std::map<std::int64_t, int> games_of_events_;
};

}  // namespace

std::vector<AddedGame> add_games(Database& database, std::span<const GameRecord> records) {
  Transaction writing(database, Transaction::kWrite);
  Batch batch(database);
  std::vector<AddedGame> added;
  for (const GameRecord& record : records) {
    added.push_back(batch.add(record));
  }
  batch.finish();
  writing.commit();
  return added;
}

}  // namespace outflank::database
