#include "book/opening/game_tally.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "book/games/scanning.hpp"
#include "book/io/text.hpp"
#include "book/opening/deeper_values.hpp"
#include "book/opening/learn.hpp"
#include "engine/rules/checksum.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {
namespace {

// If the counts of this many lines agree exactly, they are taken to come from the same games.
constexpr std::size_t kLinesThatIdentifyGames = 16;

std::string fingerprint_text(std::uint64_t fingerprint) {
  return fmt::format("{:016x}", fingerprint);
}

// Formats differ in blanks and punctuation, and write "?" for what they do not know.
std::string letters_and_digits(std::string_view text) {
  std::string kept = lower_case(text);
  std::erase_if(kept, [](char c) { return (c & 0x80) == 0 && !is_alphanumeric(c); });
  return kept;
}

std::string players_of(const GameRecord& record) {
  const std::string black = letters_and_digits(record.black);
  const std::string white = letters_and_digits(record.white);
  if (black.empty() && white.empty()) {
    return {};
  }
  return fingerprint_text(checksum(black + '\n' + white + '\n' + letters_and_digits(record.date)));
}

GameCounts count_of(const GameRecord& record) {
  const std::optional<Outcome> outcome = record.outcome();
  return {.games = 1,
          .wins = outcome && outcome->margin > 0 ? 1U : 0U,
          .draws = outcome && outcome->margin == 0 ? 1U : 0U,
          .losses = outcome && outcome->margin < 0 ? 1U : 0U};
}

// Ranks two records of the same games: the one with more games, and then with more results, is
// kept.
auto fullness(const GameCounts& counts) {
  return std::tuple(counts.games, std::uint64_t{counts.wins} + counts.draws + counts.losses,
                    counts.wins, counts.draws);
}

// At most `games` of the games, with no more results than that.
GameCounts part_of(const GameCounts& counts, std::uint32_t games) {
  GameCounts part{.games = std::min(counts.games, games)};
  part.wins = std::min(counts.wins, part.games);
  part.draws = std::min(counts.draws, part.games - part.wins);
  part.losses = std::min(counts.losses, part.games - part.wins - part.draws);
  return part;
}

std::string first_moves(const std::string& moves, int plies) {
  return moves.substr(0, 2 * static_cast<std::size_t>(plies));
}

std::size_t count_shared(const std::set<std::string>& few, const std::set<std::string>& many) {
  return std::ranges::count_if(few, [&many](const std::string& one) { return many.contains(one); });
}

}  // namespace

void GameFile::add(const GameRecord& record) {
  check_standard_start(record.game);
  std::string moves = standard_orientation(transcript(record.game.moves()));
  fingerprints_.push_back(
      (fingerprints_.empty() ? 0 : fingerprints_.back()) +
      checksum(moves + record.black + '\n' + record.white + '\n' + record.date));
  games_.push_back(
      {.moves = std::move(moves), .players = players_of(record), .counts = count_of(record)});
}

GameCounts GameTally::Twins::total() const {
  const auto nameless = by_players.find("");
  return nameless != by_players.end() && nameless->second.games > named.games ? nameless->second
                                                                              : named;
}

GameTally GameTally::take_from(BookFile& book) {
  GameTally tally;
  std::vector<BookLine> kept;
  for (BookLine& line : book.lines) {
    const bool has_games = line.counts.games != 0;
    if (has_games) {
      tally.unlisted_[standard_orientation(line.moves)] += std::exchange(line.counts, {});
    }
    if (!has_games || line.score || !line.name.empty() || !line.other_fields.empty()) {
      kept.push_back(std::move(line));
    }
  }
  book.lines = std::move(kept);

  for (const CountedGame& game : std::exchange(book.counted_games, {})) {
    // A user who deleted a line has deleted its games.
    if (tally.unlisted_.contains(first_moves(game.moves, game.plies))) {
      tally.note(game);
    }
  }
  for (const auto& [moves, twins] : tally.games_) {
    tally.unlisted_[first_moves(moves, twins.plies)] -= twins.total();
  }
  std::erase_if(tally.unlisted_, [](const auto& line) { return line.second.games == 0; });
  tally.imports_ = std::exchange(book.imports, {});
  tally.counted_files_ = std::exchange(book.counted_files, {});
  return tally;
}

void GameTally::put_into(BookFile& book, std::vector<BookLine> lines) && {
  std::map<std::string, GameCounts> totals = std::move(unlisted_);
  for (; !games_.empty(); games_.erase(games_.begin())) {
    const auto& [moves, twins] = *games_.begin();
    totals[first_moves(moves, twins.plies)] += twins.total();
    for (const auto& [players, counts] : twins.by_players) {
      if (!players.empty() || counts.games > twins.named.games) {
        book.counted_games.push_back({moves, players, twins.plies, counts});
      }
    }
  }
  for (const auto& [moves, counts] : totals) {
    lines.push_back({.moves = moves, .counts = counts});
  }
  add_lines(book, std::move(lines));
  book.imports = std::move(imports_);
  book.counted_files = std::move(counted_files_);
}

void GameTally::note(const CountedGame& game) {
  Twins& twins = games_[game.moves];
  twins.plies = std::max(twins.plies, std::min<int>(game.plies, game.moves.size() / 2));
  if (GameCounts& known = twins.by_players[game.players]; fullness(game.counts) > fullness(known)) {
    if (!game.players.empty()) {
      twins.named -= known;
      twins.named += game.counts;
    }
    known = game.counts;
  }
}

// Takes games out of the unlisted lines that begin `moves`, the longest line first. As far as the
// lines allow, they are games with the wanted results.
GameTally::Taken GameTally::take_unlisted(const std::string& moves, GameCounts wanted) {
  Taken taken;
  for (int plies = static_cast<int>(moves.size() / 2); plies >= 0 && wanted.games > 0; --plies) {
    if (const auto line = unlisted_.find(first_moves(moves, plies)); line != unlisted_.end()) {
      GameCounts left = line->second;
      left -= wanted;
      left = part_of(left, left.games);
      GameCounts given = std::exchange(line->second, left);
      given -= left;
      wanted -= given;
      taken.counts += given;
      taken.plies = std::max(taken.plies, plies);
      if (left.games == 0) {
        unlisted_.erase(line);
      }
    }
  }
  return taken;
}

// The unlisted games in the lines that go on after `moves`, up to `most`.
std::uint32_t GameTally::unlisted_games_past(const std::string& moves, std::uint32_t most) const {
  std::uint32_t games = 0;
  for (auto line = unlisted_.upper_bound(moves);
       games < most && line != unlisted_.end() && line->first.starts_with(moves); ++line) {
    games += std::min(line->second.games, most - games);
  }
  return games;
}

// Takes the games out of the unlisted counts if they make up exactly those, line by line.
bool GameTally::take_all_unlisted(std::span<CountedGame> games) {
  if (unlisted_.size() < kLinesThatIdentifyGames || unlisted_.size() > games.size()) {
    return false;
  }
  const std::map<std::string, GameCounts> before = unlisted_;
  std::vector<Taken> taken;
  for (const CountedGame& game : games) {
    taken.push_back(take_unlisted(game.moves, game.counts));
  }
  const auto is_unmatched = [](const Taken& one) { return one.counts.games == 0; };
  if (!unlisted_.empty() || std::ranges::any_of(taken, is_unmatched)) {
    unlisted_ = before;
    return false;
  }
  for (std::size_t index = 0; index < games.size(); ++index) {
    games[index].plies = taken[index].plies;
    games[index].counts = taken[index].counts;  // A transcript may lack the result.
  }
  return true;
}

// If version 1 counted the file, or a first part of it, takes those games out of the unlisted
// counts, so that they can be listed. Returns their number.
std::size_t GameTally::recognise_imports(GameFile& file) {
  std::size_t known = 0;
  for (std::size_t size = 1; size <= file.size() && !imports_.empty(); ++size) {
    if (auto imported = imports_.extract(fingerprint_text(file.fingerprints_[size - 1]))) {
      counted_files_.insert(std::move(imported));
      known = size;
      for (CountedGame& game : std::span(file.games_).first(size)) {
        game.plies = std::max(game.plies, take_unlisted(game.moves, game.counts).plies);
      }
    }
  }
  // A fingerprint includes the names, so it misses the same games in a transcript.
  if (known == 0 && !imports_.empty() && take_all_unlisted(file.games_)) {
    counted_files_.merge(std::exchange(imports_, {}));
    known = file.size();
  }
  return known;
}

std::size_t GameTally::add(GameFile file, int plies) {
  const std::size_t known = recognise_imports(file);
  if (file.size() > 0) {
    counted_files_.insert(fingerprint_text(file.fingerprints_.back()));
  }

  const auto identity = [](const CountedGame& game) { return std::tie(game.moves, game.players); };
  std::ranges::sort(file.games_, {}, identity);
  std::size_t added = 0;
  for (auto next = file.games_.begin(); next != file.games_.end();) {
    CountedGame game = std::move(*next);
    for (++next; next != file.games_.end() && identity(*next) == identity(game); ++next) {
      game.plies = std::max(game.plies, next->plies);
      game.counts += next->counts;
    }
    game.plies = std::max(game.plies, plies);
    const Twins& twins = games_[game.moves];
    const std::uint32_t before = twins.total().games;
    note(game);
    added += twins.total().games - before;
  }
  return std::max(known, file.size() - added);
}

// Returns false if counts may have come out too low. Where both books have imported the same file,
// its unlisted games cannot be told from the others. Each move then keeps the larger of its two
// counts, which is exact if one book has all the files of the other.
bool GameTally::merge(GameTally other) {
  const std::size_t shared = count_shared(other.imports_, imports_);
  const bool is_exact = shared == 0 || shared == std::min(imports_.size(), other.imports_.size());
  if (shared > 0) {
    for (auto& [moves, counts] : other.unlisted_) {
      GameCounts unmatched = counts;
      unmatched -= take_unlisted(moves, counts).counts;
      counts -= part_of(unmatched, unlisted_games_past(moves, unmatched.games));
    }
  }
  for (const auto& [moves, counts] : other.unlisted_) {
    if (counts.games > 0) {
      unlisted_[moves] += counts;
    }
  }
  for (const auto& [moves, twins] : other.games_) {
    for (const auto& [players, counts] : twins.by_players) {
      note({moves, players, twins.plies, counts});
    }
  }
  imports_.merge(other.imports_);
  counted_files_.merge(other.counted_files_);
  return is_exact;
}

// A merge can bring together a file that one book has only counted and that another has listed.
bool GameTally::drop_imports_now_listed() {
  const auto is_listed = [this](const std::string& file) { return counted_files_.contains(file); };
  if (std::erase_if(imports_, is_listed) == 0) {
    return true;
  }
  for (auto& [moves, twins] : games_) {
    twins.plies = std::max(twins.plies, take_unlisted(moves, twins.total()).plies);
  }
  return imports_.empty();
}

bool merge_books(BookFile& book, std::vector<BookFile> others) {
  std::vector<std::span<const BookLine>> all{book.lines};
  for (const BookFile& other : others) {
    all.emplace_back(other.lines);
  }
  std::vector<BookLine> firm = firm_lines_for(all);
  GameTally tally = GameTally::take_from(book);
  std::vector<BookLine> lines;
  bool is_exact = true;
  for (BookFile& other : others) {
    is_exact &= tally.merge(GameTally::take_from(other));
    std::ranges::move(other.lines, std::back_inserter(lines));
    book.other_fields.merge(other.other_fields);
  }
  std::ranges::move(firm, std::back_inserter(lines));
  is_exact &= tally.drop_imports_now_listed();
  std::move(tally).put_into(book, std::move(lines));
  return is_exact;
}

}  // namespace outflank
