#include "book/games/formats/details.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "book/games/move_list.hpp"
#include "book/games/scanning.hpp"
#include "book/io/text.hpp"

namespace outflank {
namespace details {
namespace {

// In the order of Ending.
constexpr std::array<std::string_view, 4> kEndings{"normal", "resigned", "timeout", "agreed"};

// The names are bare keys, with a blank on each side.
constexpr auto kNames = std::to_array<std::pair<Detail, std::string_view>>({
    {Detail::kMoves, " moves gamemoves movelist transcript kifu sequence movesequence "},
    {Detail::kBoard, " board fen "},
    {Detail::kBlack, " black blackplayer blackplayername blackname playerblack "},
    {Detail::kWhite, " white whiteplayer whiteplayername whitename playerwhite "},
    {Detail::kDate, " date year "},
    {Detail::kEvent, " event tournament tournamentname "},
    {Detail::kBlackRating, " blackrating blackelo "},
    {Detail::kWhiteRating, " whiterating whiteelo "},
    {Detail::kBlackDiscs, " blackscore blackdiscs blackdisks "},
    {Detail::kWhiteDiscs, " whitescore whitediscs whitedisks "},
    {Detail::kResult, " result "},
    {Detail::kWinner, " winner "},
    {Detail::kEnding, " ending "},
    {Detail::kKomi, " komi "},
});

// With only Black's count, White has the rest, as in WTHOR.
std::optional<Outcome> outcome_of_discs(Details& details) {
  const std::optional<double> black = parse_decimal(details[Detail::kBlackDiscs]);
  const std::optional<double> white = parse_decimal(details[Detail::kWhiteDiscs]);
  return black ? outcome_of_counts(*black, white.value_or(kMaxDiscs - *black)) : std::nullopt;
}

std::optional<Outcome> outcome_of_winner(Details& details) {
  const std::string& name = details[Detail::kWinner];
  if (name.empty()) {
    return std::nullopt;
  }
  const std::string word = lower_case(name);
  const std::optional<double> number = parse_decimal(word);
  const bool names_a_player =
      word != "black" && word != "white" && details[Detail::kBlack] != details[Detail::kWhite];
  if (word == "black" || number == 1 || (names_a_player && name == details[Detail::kBlack])) {
    return Outcome{.margin = 1, .winner_only = true};
  }
  if (word == "white" || number == -1 || (names_a_player && name == details[Detail::kWhite])) {
    return Outcome{.margin = -1, .winner_only = true};
  }
  return word == "draw" || word == "tie" || number == 0 ? std::optional(Outcome{}) : std::nullopt;
}

// The most exact of what the details say.
std::optional<Outcome> outcome_of(Details& details) {
  std::optional<Outcome> best;
  for (const std::optional<Outcome>& outcome :
       {parse_outcome(details[Detail::kResult]), outcome_of_discs(details),
        outcome_of_winner(details)}) {
    if (!best || (best->winner_only && outcome && outcome->margin * best->margin > 0)) {
      best = outcome;
    }
  }
  if (const auto ending = std::ranges::find(kEndings, lower_case(details[Detail::kEnding]));
      best && ending != kEndings.end()) {
    best->ending = static_cast<Ending>(ending - kEndings.begin());
  }
  return best;
}

}  // namespace
}  // namespace details

std::string bare_key(std::string_view name) {
  std::string key = lower_case(plain_typography(name));
  std::erase_if(key, [](char c) { return (c & 0x80) == 0 && !is_alphanumeric(c); });
  return key;
}

std::optional<Detail> detail_named(std::string_view name) {
  const std::string key = ' ' + bare_key(name) + ' ';
  for (const auto& [detail, names] : details::kNames) {
    if (names.find(key) != names.npos) {
      return detail;
    }
  }
  return std::nullopt;
}

GameRecord record_with(Details details) {
  return {.black = details[Detail::kBlack],
          .white = details[Detail::kWhite],
          .date = details[Detail::kDate],
          .event = details[Detail::kEvent],
          .black_rating = details[Detail::kBlackRating],
          .white_rating = details[Detail::kWhiteRating],
          .result = details::outcome_of(details),
          .komi = parse_decimal(details[Detail::kKomi]).value_or(0)};
}

std::string_view ending_name(Ending ending) {
  return details::kEndings[static_cast<std::size_t>(ending)];
}

}  // namespace outflank
