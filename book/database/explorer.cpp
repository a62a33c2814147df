#include "book/database/explorer.hpp"

#include <algorithm>

#include "book/database/dates.hpp"
#include "book/database/names.hpp"
#include "engine/rules/error.hpp"

namespace outflank::database {
namespace {

// Players call the first move f5, whichever of the four it was.
Move usual_name_among(Bitboard twins) {
  constexpr Move kF5 = 37;
  return (twins & bit(kF5)) != 0 ? kF5 : first_square(twins);
}

}  // namespace

Explorer::Explorer(Database& database, const Filter& filter)
    : index_(database), games_(index_.all_games()) {
  if (!filter.player.empty()) {
    keep_games_of_player(database, filter);
  } else if (!filter.colour.empty() || !filter.opponent.empty()) {
    throw Error(ErrorCode::kBadUsage, "a colour or an opponent needs a player too");
  }
  if (filter.since || filter.until) {
    GameSet in_years = index_.no_games();
    index_.add_games(in_years, Fact::kYear, filter.since.value_or(0),
                     filter.until.value_or(kLastYear));
    games_ &= in_years;
  }
  if (!filter.event.empty()) {
    games_ &= index_.games_with(Fact::kEvent, events_holding(database, filter.event));
  }
}

void Explorer::keep_games_of_player(Database& database, const Filter& filter) {
  const auto games_of = [&](const std::string& name, Fact side) {
    return index_.games_with(side, spellings_of(database, person_named(database, name)));
  };
  const auto games_as = [&](Fact side, Fact other_side, bool is_wanted) {
    GameSet games = is_wanted ? games_of(filter.player, side) & games_ : index_.no_games();
    return filter.opponent.empty() ? games : games & games_of(filter.opponent, other_side);
  };
  as_black_ = games_as(Fact::kBlack, Fact::kWhite, filter.colour != "white");
  games_ = games_as(Fact::kWhite, Fact::kBlack, filter.colour != "black");
  games_ |= *as_black_;
}

GameSet Explorer::games_through(const Position& position) {
  GameSet through = index_.no_games();
  for (const auto& [move, games] : index_.games_by_move(Orientation(position).key())) {
    through |= games;
  }
  return through & games_;
}

Color Explorer::colour_in(GameId game) const {
  return as_black_ && as_black_->contains(game) ? Color::kBlack : Color::kWhite;
}

GameSet Explorer::of_player(const GameSet& if_black, const GameSet& if_white) const {
  GameSet games = games_ & if_white;
  games -= *as_black_;
  games |= games_ & *as_black_ & if_black;
  return games;
}

GameSet Explorer::lost_by_player() {
  return of_player(index_.games_with(Fact::kWinner, {kWhiteWon}),
                   index_.games_with(Fact::kWinner, {kBlackWon}));
}

Exploration Explorer::explore(const Position& position) {
  const GameSet black_won = index_.games_with(Fact::kWinner, {kBlackWon});
  const GameSet white_won = index_.games_with(Fact::kWinner, {kWhiteWon});
  const GameSet drawn = index_.games_with(Fact::kWinner, {kNobodyWon});
  const GameSet player_won = as_black_ ? of_player(black_won, white_won) : GameSet(0);
  const GameSet player_lost = as_black_ ? of_player(white_won, black_won) : GameSet(0);
  const auto tally_of = [&](const GameSet& games) {
    Tally tally{.games = games.size(),
                .of_mover = {games.count_shared(black_won), games.count_shared(drawn),
                             games.count_shared(white_won)}};
    if (position.side == Color::kWhite) {
      std::swap(tally.of_mover.wins, tally.of_mover.losses);
    }
    if (as_black_) {
      tally.of_player = {games.count_shared(player_won), tally.of_mover.draws,
                         games.count_shared(player_lost)};
    }
    return tally;
  };

  const Orientation seen(position);
  Exploration found;
  GameSet through = index_.no_games();
  for (auto& [move, games] : index_.games_by_move(seen.key())) {
    through |= games &= games_;
    if (const Tally tally = tally_of(games); move < kPass && tally.games > 0) {
      const Bitboard twins = seen.from_key(move);
      const Move shown = usual_name_among(twins);
      found.moves.push_back({shown, twins ^ bit(shown), tally});
    }
  }
  found.total = tally_of(through);
  if (position.board.must_pass() && found.total.games > 0) {
    found.moves = {{kPass, 0, found.total}};
  }
  std::ranges::sort(found.moves, {}, [](const ExploredMove& move) {
    return std::pair(-std::int64_t{move.tally.games}, move.move);
  });
  return found;
}

std::vector<GameId> Explorer::newest_first(GameSet games, std::size_t most) {
  most = std::min<std::size_t>(most, games.size());
  std::vector<GameId> ordered;
  const auto take = [&](const GameSet& part) {
    const std::vector<GameId> ids = part.ids();
    const auto taken = static_cast<std::ptrdiff_t>(std::min(ids.size(), most - ordered.size()));
    ordered.insert(ordered.end(), ids.rbegin(), ids.rbegin() + taken);
  };
  for (const std::int64_t year : index_.years()) {
    if (ordered.size() == most) {
      break;
    }
    const GameSet of_year = index_.games_with(Fact::kYear, {year}) & games;
    take(of_year);
    games -= of_year;
  }
  take(games);
  return ordered;
}

}  // namespace outflank::database
