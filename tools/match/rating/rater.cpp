#include "tools/match/rating/rater.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "tools/match/archive.hpp"
#include "tools/match/rating/rating_report.hpp"
#include "tools/match/rating/rung_player.hpp"
#include "tools/match/referee.hpp"
#include "tools/match/roster.hpp"
#include "tools/terminal/progress_bar.hpp"

namespace outflank::match {
namespace {

// More would only rate the fault, and each hang takes the whole timeout.
constexpr int kMaxForfeitsInARow = 4;

// Of the engine that is being rated. It is Black in the first game of each pair.
Color rated_color(std::uint64_t index) {
  return index % 2 == 0 ? Color::kBlack : Color::kWhite;
}

// Saved games keep the ladder that they were played on, even if it has been measured anew since.
// They can then give their rating again, but no game can be added to them.
Ladder ladder_for(const MatchConfig& config) {
  const std::optional<Settings> saved = settings_of_saved_games(config.folder);
  if (!saved || !saved->contains(kLadderSetting)) {
    return builtin_ladder();
  }
  try {
    Ladder ladder = parse_ladder(saved->at(kLadderSetting));
    if (ladder_text(ladder) != ladder_text(builtin_ladder())) {
      std::uint64_t games = 0;
      read_saved_games(config.folder, [&games](const PlayedGame& /*game*/) { ++games; });
      if (games < config.games) {
        throw Error(ErrorCode::kOtherSettings,
                    fmt::format("its {} games were played on the ladder of another release, so no "
                                "more can be added; choose another --out",
                                games));
      }
    }
    return ladder;
  } catch (const Error& failure) {
    throw failure.within(config.folder.string());
  }
}

class Rater {
 public:
  Rater(const MatchConfig& config, StopToken stop)
      : config_(config),
        name_(config.engines[0].name),
        stop_(std::move(stop)),
        openings_({}, {}, config.seed),
        files_(config) {
    if (!config.folder.empty()) {
      Settings settings = settings_of(config, openings_);
      settings[kLadderSetting] = ladder_text(run_.scorecard.ladder());
      archive_.emplace(config, settings, files_, [this](const PlayedGame& game) { count(game); });
      log_.emplace(log_path(config, 0));
    }
  }

  RatingRun run() && {
    try {
      if (rung_of_game_.size() < config_.games) {
        play_all();
      }
    } catch (const Cancelled&) {
      player_.reset();
    }
    run_.finished = rung_of_game_.size() == config_.games;
    return std::move(run_);
  }

 private:
  void play_all() {
    ProgressBar bar("rate", config_.games, rung_of_game_.size());
    require_fair_time(config_, 0, player());
    for (const std::string& caveat : player().caveats()) {
      bar.print_line(fmt::format("note: {} {}", name_, caveat));
    }
    int forfeits_in_a_row = 0;
    for (std::uint64_t index = 0; index < config_.games; ++index) {
      if (rung_of_game_.contains(index)) {
        continue;
      }
      const PlayedGame game = play_game(index);
      save(game);
      bar.update(rung_of_game_.size(), rating_text(run_.scorecard.rating()));
      forfeits_in_a_row = game.forfeit ? forfeits_in_a_row + 1 : 0;
      if (game.forfeit) {
        bar.print_line(forfeit_notice(game));
      }
      if (forfeits_in_a_row == kMaxForfeitsInARow) {
        throw Error(ErrorCode::kEngineFailed,
                    fmt::format("{} cannot be rated: it has forfeited {} games in a row", name_,
                                kMaxForfeitsInARow));
      }
    }
    if (player_) {
      player_->dismiss();
    }
    check_files(EngineFiles::Since::kEnginesStartedOrQuit);
  }

  Player& player() {
    if (!player_) {
      files_.require_unchanged(0);
      player_ = start_player(config_, 0, stop_, log_ ? &*log_ : nullptr);
    }
    return *player_;
  }

  PlayedGame play_game(std::uint64_t index) {
    const auto twin = rung_of_game_.find(index ^ 1);
    const std::size_t place =
        twin == rung_of_game_.end() ? run_.scorecard.rung_for(index / 2) : twin->second;
    const std::string& rung = run_.scorecard.ladder()[place].name;
    std::unique_ptr<Player>& opponent = rungs_[place];
    if (!opponent) {
      opponent = start_rung_player(rung, stop_);
    }
    const MoveLimits no_limits;
    const Contestant rated{player(), config_.limits_of(0)};
    const Contestant known{*opponent, no_limits};
    const bool is_black = rated_color(index) == Color::kBlack;
    const std::array sides{is_black ? rated : known, is_black ? known : rated};
    PlayedGame game = new_game(index, openings_.for_round(index / 2),
                               {is_black ? name_ : rung, is_black ? rung : name_},
                               {sides[0].limits, sides[1].limits});
    game.forfeit = referee_game(game.record, sides, config_);
    if (game.forfeit) {
      require_real_fault(config_.engines[0], *player_, game.forfeit->fault, stop_);
      player_.reset();
    }
    return game;
  }

  void save(const PlayedGame& game) {
    check_files(rung_of_game_.empty() ? EngineFiles::Since::kEnginesStartedOrQuit
                                      : EngineFiles::Since::kGamesWerePlayed);
    if (archive_) {
      archive_->append(game);
    }
    if (log_ && game.forfeit) {
      log_->note(forfeit_notice(game));
    }
    count(game);
  }

  void check_files(EngineFiles::Since since) {
    if (archive_) {
      files_.look_for_changes(since);
      archive_->save_checksums(files_.checksums());
    }
  }

  void count(const PlayedGame& game) {
    const bool is_black = rated_color(game.index) == Color::kBlack;
    const GameRecord& record = game.record;
    const Ladder& ladder = run_.scorecard.ladder();
    const auto rung =
        std::ranges::find(ladder, is_black ? record.white : record.black, &Rung::name);
    if (game.index >= config_.games || rung == ladder.end() ||
        (is_black ? record.black : record.white) != name_) {
      throw Error(ErrorCode::kBadMatch, "the game is not of this rating");
    }
    rung_of_game_[game.index] = rung - ladder.begin();
    run_.scorecard.add(rung - ladder.begin(),
                       is_black ? game.black_margin() : -game.black_margin());
    run_.forfeits += game.forfeit ? 1 : 0;
  }

  const MatchConfig& config_;
  const std::string& name_;
  const StopToken stop_;
  const Openings openings_;
  EngineFiles files_;
  RatingRun run_{Scorecard(ladder_for(config_))};
  std::map<std::uint64_t, std::size_t> rung_of_game_;  // Of the games that have been played.
  std::optional<Archive> archive_;
  std::optional<EngineLog> log_;
  std::unique_ptr<Player> player_;
  std::map<std::size_t, std::unique_ptr<Player>> rungs_;
};

}  // namespace

RatingRun rate_engine(const MatchConfig& config, const StopToken& stop) {
  return Rater(config, stop).run();
}

}  // namespace outflank::match
