#include "tools/match/rating/rating_report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "book/io/json.hpp"
#include "tools/match/report.hpp"

namespace outflank::match {
namespace {

// "below" or "above" if the likeliest rating lies past an end of the ladder, and otherwise empty.
// An engine that has only won or only lost is judged by its bound.
std::string_view end_passed(const Scorecard& scorecard) {
  const auto [elo, low, high] = scorecard.rating();
  if (high && std::round(elo.value_or(*high)) < scorecard.ladder().front().elo) {
    return "below";
  }
  return low && std::round(elo.value_or(*low)) > scorecard.ladder().back().elo ? "above" : "";
}

std::string caveats_of_rating(const RatingRun& run) {
  const Scorecard& scorecard = run.scorecard;
  const auto [elo, low, high] = scorecard.rating();
  std::string text;
  if (!elo && (low || high)) {
    text = fmt::format("It {} every game, so only this bound is known.\n", low ? "won" : "lost");
  } else if (const std::string_view end = end_passed(scorecard); !end.empty()) {
    const Rung& last = end == "below" ? scorecard.ladder().front() : scorecard.ladder().back();
    text = fmt::format("That is {} the ladder, which ends at {}, so it is an extrapolation.\n", end,
                       last.name);
  }
  if (run.forfeits > 0) {
    text += fmt::format("Games that it forfeited, which count as losses: {}.\n", run.forfeits);
  }
  return text;
}

}  // namespace

std::string rating_text(const Rating& rating) {
  if (rating.elo) {
    return fmt::format("{} Elo (95% interval: {} to {})", std::lround(*rating.elo),
                       std::lround(*rating.low), std::lround(*rating.high));
  }
  if (rating.low) {
    return fmt::format("above {} Elo", std::lround(*rating.low));
  }
  return rating.high ? fmt::format("below {} Elo", std::lround(*rating.high)) : "no rating";
}

std::string rating_report(const std::string& name, const RatingRun& run) {
  const Scorecard& scorecard = run.scorecard;
  TextRows rows{{"Opponent", "Elo", "Games", "Discs"}};
  for (std::size_t place = 0; place < scorecard.ladder().size(); ++place) {
    if (const Tally& tally = scorecard.against(place); tally.games() > 0) {
      const Rung& rung = scorecard.ladder()[place];
      rows.push_back({rung.name, fmt::format("{}", rung.elo), record_text(tally),
                      fmt::format("{:+.2f}", tally.mean_margin())});
    }
  }
  return fmt::format("{}: {}, from {} games\n{}{}", name, rating_text(scorecard.rating()),
                     scorecard.total().games(), caveats_of_rating(run), table_text(rows));
}

std::string rating_json(const std::string& name, const RatingRun& run) {
  const auto rounded = [](std::optional<double> elo) {
    return elo ? Json(std::lround(*elo)) : Json();
  };
  const Scorecard& scorecard = run.scorecard;
  const Rating rating = scorecard.rating();
  const std::string_view end = end_passed(scorecard);
  Json report{{"name", name},
              {"elo", rounded(rating.elo)},
              {"elo_low", rounded(rating.low)},
              {"elo_high", rounded(rating.high)},
              {"games", scorecard.total().games()},
              {"beyond_ladder", end.empty() ? Json() : Json(end)},
              {"forfeits", run.forfeits},
              {"finished", run.finished},
              {"opponents", Json::array()}};
  for (std::size_t place = 0; place < scorecard.ladder().size(); ++place) {
    if (const Tally& tally = scorecard.against(place); tally.games() > 0) {
      const Rung& rung = scorecard.ladder()[place];
      report["opponents"].push_back({{"name", rung.name},
                                     {"elo", rounded(rung.elo)},
                                     {"wins", tally.wins},
                                     {"draws", tally.draws},
                                     {"losses", tally.losses}});
    }
  }
  return json_line(report) + '\n';
}

}  // namespace outflank::match
