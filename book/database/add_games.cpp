#include "book/database/add_games.hpp"

#include <map>
#include <unordered_map>

#include "book/database/dates.hpp"
#include "book/database/game_index.hpp"
#include "book/database/names.hpp"
#include "book/database/stored_game.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"

namespace outflank::database {
namespace {

// What tells apart games that have the same moves. A 0 or an empty text is unknown.
struct Identity {
  GameId id;
  std::int64_t black;  // The people, not their spellings.
  std::int64_t white;
  std::int64_t wthor_numbers;
  std::string event;  // Folded.
  DateParts date;
};

template <class T>
bool agree(const T& first, const T& second) {
  return first == second || first == T{} || second == T{};
}

// WTHOR's numbers also count where its files of names were missing, or spell a name anew.
bool is_same_game(const Identity& ours, const Identity& theirs) {
  const bool names_agree =
      ours.wthor_numbers != 0 && theirs.wthor_numbers != 0
          ? ours.wthor_numbers == theirs.wthor_numbers ||
                (ours.black != 0 && ours.white != 0 && ours.black == theirs.black &&
                 ours.white == theirs.white && ours.event == theirs.event)
          : agree(ours.black, theirs.black) && agree(ours.white, theirs.white) &&
                agree(ours.event, theirs.event);
  return names_agree && dates_agree(ours.date, theirs.date);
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

// What is left of a comment in any format, since some change its blanks and braces.
std::string gist_of(std::string_view comment) {
  std::string gist = printable(comment);
  std::erase_if(gist, [](char c) { return c == ' ' || c == '}' || c == ')'; });
  return gist;
}

// Returns whether `stored` has gained any.
bool merge_comments(GameRecord& stored, const GameRecord& offered) {
  bool gained = false;
  for (const auto& [moves_before, theirs] : offered.comments) {
    const auto [place, is_new] = stored.comments.try_emplace(moves_before, theirs);
    std::string& ours = place->second;
    const bool is_known = gist_of(ours).find(gist_of(theirs)) != std::string::npos;
    if (!is_known) {
      const bool extends_ours = gist_of(theirs).find(gist_of(ours)) != std::string::npos;
      ours = extends_ours ? theirs : ours + '\n' + theirs;
    }
    gained |= is_new || !is_known;
  }
  return gained;
}

// Returns whether `stored` has gained anything. No fact of the index changes, unless it was
// unknown.
bool complete(GameRecord& stored, const GameRecord& offered) {
  bool gained = fill_in(stored.wthor_numbers, offered.wthor_numbers);
  gained |= fill_in(stored.perfect_play, offered.perfect_play);
  gained |= fill_in(stored.has_drawn_opening, offered.has_drawn_opening);
  gained |= merge_comments(stored, offered);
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
  explicit Batch(Database& database) : database_(database), last_id_(database.last_game_id()) {}

  AddedGame add(const GameRecord& record) {
    const std::vector<Visit> visits = visits_of(record.game);
    const std::int64_t fingerprint = fingerprint_of(visits);
    std::vector<Identity>& stored = games_with_moves(fingerprint);
    Identity ours = identity_of(last_id_ + 1, record);
    const auto twin = std::ranges::find_if(
        stored, [&ours](const Identity& theirs) { return is_same_game(ours, theirs); });
    if (twin != stored.end()) {
      const GameRecord before = load_game(database_, twin->id);
      if (GameRecord after = before; complete(after, record)) {
        store(twin->id, fingerprint, before, after);
        *twin = identity_of(twin->id, after);
      }
      return {twin->id, false};
    }
    stored.push_back(std::move(ours));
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

  Identity identity_of(GameId id, const GameRecord& record) {
    return {id,
            player(record.black).person,
            player(record.white).person,
            record.wthor_numbers,
            folded_name(record.event),
            parts_of(record.date)};
  }

  // They are read only once a batch, because programs may play one game thousands of times.
  std::vector<Identity>& games_with_moves(std::int64_t fingerprint) {
    const auto [place, is_new] = games_by_moves_.try_emplace(fingerprint);
    if (is_new) {
      Rows rows = database_.query(
          "SELECT games.id, b.person, w.person, wthor_numbers, e.name, date FROM games "
          "LEFT JOIN players b ON b.id = black LEFT JOIN players w ON w.id = white "
          "LEFT JOIN events e ON e.id = event WHERE fingerprint = ?",
          fingerprint);
      while (rows.next()) {
        place->second.push_back({static_cast<GameId>(rows.integer(0)), rows.integer(1),
                                 rows.integer(2), rows.integer(3), folded_name(rows.bytes(4)),
                                 parts_of(rows.bytes(5))});
      }
    }
    return place->second;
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
  std::unordered_map<std::int64_t, std::vector<Identity>> games_by_moves_;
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
