#include "tools/train/validation.hpp"

#include <fmt/format.h>

#include <cmath>

#include "tools/terminal/progress_bar.hpp"
#include "tools/train/evaluation.hpp"

namespace outflank::train {

Validation validate(const Weights& weights, const GameFiles& files) {
  Validation validation{std::vector<StageError>(kernel::kStages)};
  ProgressBar bar("validating", files.size());
  for (const std::filesystem::path& file : files) {
    const Samples samples = read_samples(file);
    validation.games += samples.games;
    for (const Sample& sample : samples.held_out) {
      const Board board = sample.board();
      const double discs =
          static_cast<double>(evaluate(weights, board).score - sample.label) / kernel::kDisc;
      StageError& error = validation.errors[kernel::stage_of(board.empties())];
      error.least_empties = std::min(error.least_empties, board.empties());
      error.most_empties = std::max(error.most_empties, board.empties());
      ++error.positions;
      error.mean += std::abs(discs);
      error.root_mean_square += discs * discs;
    }
    bar.advance();
  }
  std::erase_if(validation.errors, [](const StageError& error) { return error.positions == 0; });
  for (StageError& error : validation.errors) {
    const auto positions = static_cast<double>(error.positions);
    error.mean /= positions;
    error.root_mean_square = std::sqrt(error.root_mean_square / positions);
  }
  return validation;
}

std::string error_table(const std::vector<StageError>& errors) {
  std::string table = "empties  positions  mean error  rms error\n";
  for (const StageError& error : errors) {
    table += fmt::format("{:>4}-{:<2} {:>10} {:>11.3f} {:>10.3f}\n", error.least_empties,
                         error.most_empties, error.positions, error.mean, error.root_mean_square);
  }
  return table;
}

std::string error_plot(const std::vector<StageError>& errors) {
  double top = 1;
  for (const StageError& error : errors) {
    top = std::max(top, std::ceil(error.root_mean_square));
  }
  const auto x_of = [](double empties) { return 50 + (60 - empties) * 9; };
  const auto y_of = [top](double discs) { return 270 - discs / top * 230; };

  std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 320" font-family="sans-serif" font-size="13" text-anchor="middle">)"
      "\n"
      R"(<rect width="620" height="320" fill="white"/>)"
      "\n"
      R"(<text x="200" y="22">Error on held-out games, in discs:</text><text x="320" y="310">empty squares</text>)"
      "\n";
  for (int discs = 0; discs <= top; discs += 1 + static_cast<int>(top) / 10) {
    svg += fmt::format(
        R"(<path d="M50 {0:.0f}H590" stroke="#ddd"/><text x="35" y="{0:.0f}" dy="4">{1}</text>)"
        "\n",
        y_of(discs), discs);
  }
  for (int empties = 0; empties <= 60; empties += 10) {
    svg += fmt::format(R"(<text x="{:.0f}" y="290">{}</text>)"
                       "\n",
                       x_of(empties), empties);
  }
  const auto draw = [&](double StageError::*value, const char* name, int label_x,
                        const char* color) {
    std::string points;
    for (const StageError& error : errors) {
      points +=
          fmt::format("{:.0f},{:.0f} ", x_of((error.least_empties + error.most_empties) / 2.0),
                      y_of(error.*value));
    }
    svg += fmt::format(
        R"(<polyline points="{0}" fill="none" stroke="{1}" stroke-width="2"/><text x="{2}" y="22" fill="{1}">{3}</text>)"
        "\n",
        points, color, label_x, name);
  };
  draw(&StageError::mean, "mean", 350, "#1769aa");
  draw(&StageError::root_mean_square, "root mean square", 450, "#c2410c");
  return svg + "</svg>\n";
}

}  // namespace outflank::train
