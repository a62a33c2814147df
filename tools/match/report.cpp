#include "tools/match/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "book/io/json.hpp"

namespace outflank::match {
namespace {

// fmt knows how many columns a text takes, and shows it only by the blanks that it pads with.
std::size_t display_width(std::string_view text) {
  const std::size_t blanks = fmt::formatted_size("{:{}}", text, text.size()) - text.size();
  return text.size() - blanks;
}

std::string elo_text(const EloEstimate& estimate) {
  return estimate.elo ? fmt::format("{:+.1f}", *estimate.elo) : "-";
}

std::string interval_text(const EloEstimate& estimate) {
  if (estimate.low && estimate.high) {
    return fmt::format("{:+.1f} to {:+.1f}", *estimate.low, *estimate.high);
  }
  if (estimate.low) {
    return fmt::format("above {:+.1f}", *estimate.low);
  }
  return estimate.high ? fmt::format("below {:+.1f}", *estimate.high) : "-";
}

std::vector<std::string> result_row(std::string title, const Tally& tally) {
  const EloEstimate estimate = estimate_elo(tally.distinct_pairs);
  const auto games = static_cast<double>(std::max<std::uint64_t>(tally.games(), 1));
  return {std::move(title),
          record_text(tally),
          fmt::format("{:.1f}%", 100 * tally.points() / games),
          elo_text(estimate),
          interval_text(estimate),
          fmt::format("{:.1f}%", 100 * estimate.superiority),
          fmt::format("{:+.2f}", tally.mean_margin()),
          fmt::format("{}", fmt::join(tally.pairs, " "))};
}

TextRows result_table(const MatchConfig& config, const Standings& standings) {
  TextRows rows{{"", "Games", "Score", "Elo", "95% interval", "LOS", "Discs", "Pairs 0..2"}};
  const std::vector<Pairing>& pairings = standings.schedule().pairings();
  for (std::size_t engine = 0; pairings.size() > 1 && engine < config.engines.size(); ++engine) {
    rows.push_back(
        result_row(config.engines[engine].name + " vs all", standings.of_engine(engine)));
  }
  for (std::size_t index = 0; index < pairings.size(); ++index) {
    const auto [first, second] = pairings[index];
    rows.push_back(result_row(config.engines[first].name + " vs " + config.engines[second].name,
                              standings.of_pairing(index)));
  }
  return rows;
}

TextRows cross_table(const MatchConfig& config, const Standings& standings) {
  const std::size_t size = config.engines.size();
  TextRows rows(size + 1, std::vector<std::string>(size + 2, "."));
  rows[0].front() = "";
  rows[0].back() = "Points";
  for (std::size_t engine = 0; engine < size; ++engine) {
    rows[0][engine + 1] = rows[engine + 1][0] = config.engines[engine].name;
    rows[engine + 1].back() = fmt::format("{:.1f}", standings.of_engine(engine).points());
  }
  const std::vector<Pairing>& pairings = standings.schedule().pairings();
  for (std::size_t index = 0; index < pairings.size(); ++index) {
    const auto [first, second] = pairings[index];
    rows[first + 1][second + 1] = record_text(standings.of_pairing(index));
    rows[second + 1][first + 1] = record_text(standings.of_pairing(index).from_other_side());
  }
  return rows;
}

TextRows conduct_table(const MatchConfig& config, const Standings& standings) {
  TextRows rows{{"", "Moves", "Thinking", "A move", "Longest", "Forfeits"}};
  for (std::size_t engine = 0; engine < config.engines.size(); ++engine) {
    const Conduct& conduct = standings.conduct(engine);
    std::vector<std::string> forfeits;
    for (const auto& [fault, count] : conduct.forfeits) {
      forfeits.push_back(fmt::format("{} {}", count, fault_name(fault)));
    }
    rows.push_back({config.engines[engine].name, std::to_string(conduct.moves),
                    fmt::format("{:.2f} s", conduct.seconds),
                    fmt::format("{:.2f} ms", 1000 * conduct.seconds_per_move()),
                    fmt::format("{:.3f} s", conduct.longest_seconds),
                    forfeits.empty() ? "none" : fmt::format("{}", fmt::join(forfeits, ", "))});
  }
  return rows;
}

std::string verdict_name(Verdict verdict) {
  if (verdict == Verdict::kUndecided) {
    return "undecided";
  }
  return verdict == Verdict::kH0 ? "H0" : "H1";
}

std::string ratio_text(const Sprt& sprt, const SprtState& state) {
  return fmt::format("LLR {:.2f} ({:.2f}, {:.2f})", state.log_likelihood_ratio, sprt.lower_bound(),
                     sprt.upper_bound());
}

Json sprt_json(const Sprt& sprt, const SprtState& state) {
  return {{"elo0", sprt.elo0},
          {"elo1", sprt.elo1},
          {"alpha", sprt.alpha},
          {"beta", sprt.beta},
          {"llr", state.log_likelihood_ratio},
          {"lower_bound", sprt.lower_bound()},
          {"upper_bound", sprt.upper_bound()},
          {"pairs", state.pairs},
          {"verdict", verdict_name(state.verdict)},
          {"only_repeats", state.only_repeats()}};
}

}  // namespace

std::string table_text(const TextRows& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(row[column]));
    }
  }
  std::string text = "\n";
  for (const auto& row : rows) {
    text += fmt::format("{:<{}}", row[0], widths[0]);
    for (std::size_t column = 1; column < row.size(); ++column) {
      text += fmt::format("  {:>{}}", row[column], widths[column]);
    }
    text += '\n';
  }
  return text;
}

std::string record_text(const Tally& tally) {
  return fmt::format("+{} ={} -{}", tally.wins, tally.draws, tally.losses);
}

void to_json(Json& json, const Tally& tally) {
  const auto or_null = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  const EloEstimate estimate = estimate_elo(tally.distinct_pairs);
  json = {{"wins", tally.wins},
          {"draws", tally.draws},
          {"losses", tally.losses},
          {"pentanomial", tally.pairs},
          {"distinct_pentanomial", tally.distinct_pairs},
          {"elo", or_null(estimate.elo)},
          {"elo_low", or_null(estimate.low)},
          {"elo_high", or_null(estimate.high)},
          {"los", estimate.superiority},
          {"mean_disc_margin", tally.mean_margin()}};
}

void to_json(Json& json, const Conduct& conduct) {
  json = {{"moves", conduct.moves},
          {"seconds", conduct.seconds},
          {"seconds_per_move", conduct.seconds_per_move()},
          {"longest_move_seconds", conduct.longest_seconds},
          {"forfeits", Json::object()}};
  for (const auto& [fault, count] : conduct.forfeits) {
    json["forfeits"][std::string(fault_name(fault))] = count;
  }
}

std::string standing_line(const MatchConfig& config, const Standings& standings) {
  if (config.sprt) {
    return record_text(standings.of_engine(0)) + " " + ratio_text(*config.sprt, standings.sprt());
  }
  if (config.engines.size() > 2) {
    std::vector<std::string> points;
    for (std::size_t engine = 0; engine < config.engines.size(); ++engine) {
      points.push_back(
          fmt::format("{} {}", config.engines[engine].name, standings.of_engine(engine).points()));
    }
    return fmt::format("{}", fmt::join(points, ", "));
  }
  const Tally& tally = standings.of_pairing(0);
  return record_text(tally) + " Elo " + elo_text(estimate_elo(tally.distinct_pairs));
}

std::string text_report(const MatchConfig& config, const Standings& standings) {
  std::string text =
      fmt::format("{} games, {} distinct\n", standings.games(), standings.distinct_games()) +
      table_text(cross_table(config, standings)) + table_text(result_table(config, standings)) +
      table_text(conduct_table(config, standings));
  if (config.sprt) {
    const SprtState& state = standings.sprt();
    text += fmt::format(
        "\nSPRT {} to {} Elo{}: {}{} after {} pairs, {}\n", config.sprt->elo0, config.sprt->elo1,
        config.engines.size() > 2 ? ", " + config.engines[0].name + " vs all" : "",
        verdict_name(state.verdict), state.verdict != Verdict::kUndecided ? " accepted" : "",
        state.pairs, ratio_text(*config.sprt, state));
  }
  const std::string note = repeats_note(standings);
  return note.empty() ? text : text + '\n' + note;
}

std::string repeats_note(const Standings& standings) {
  if (standings.repeated_pairs() == 0) {
    return "";
  }
  return fmt::format(
      "{}Pairs of games that repeat an earlier pair: {}. They count for no Elo, interval or test.\n"
      "More or other --openings would give new games.\n",
      standings.sprt().only_repeats()
          ? "The test was given up, since the match only repeats itself.\n"
          : "",
      standings.repeated_pairs());
}

std::string json_report(const MatchConfig& config, const Standings& standings) {
  Json report{{"games", standings.games()},
              {"distinct_games", standings.distinct_games()},
              {"repeated_pairs", standings.repeated_pairs()},
              {"finished", standings.is_complete()}};
  for (std::size_t engine = 0; engine < config.engines.size(); ++engine) {
    Json entry{{"name", config.engines[engine].name}};
    entry.update(standings.of_engine(engine));
    entry.update(standings.conduct(engine));
    report["engines"].push_back(std::move(entry));
  }
  const std::vector<Pairing>& pairings = standings.schedule().pairings();
  for (std::size_t index = 0; index < pairings.size(); ++index) {
    Json entry{{"first", config.engines[pairings[index].first].name},
               {"second", config.engines[pairings[index].second].name}};
    entry.update(standings.of_pairing(index));
    report["pairings"].push_back(std::move(entry));
  }
  if (config.sprt) {
    report["sprt"] = sprt_json(*config.sprt, standings.sprt());
  }
  return json_line(report) + '\n';
}

}  // namespace outflank::match
