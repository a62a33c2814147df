// The trainer's network against finite differences, and against the engine's own.
#include "tools/train/model.hpp"

#include <map>

#include "engine/kernel/kernel.hpp"
#include "engine/network/weights.hpp"
#include "tests/engine/support.hpp"
#include "tools/train/quantise.hpp"

namespace outflank::train {
namespace {

Trace trace_of(const Model& model, Board board) {
  Trace trace;
  forward(model.rows, model.heads[kernel::head_of(board.empties())].value, active_rows(board),
          trace);
  return trace;
}

// The spread is fitted to the score's error, but may not change the score to suit itself. So its
// part of the loss takes the error as given.
double loss_of(const Trace& trace, float label, double given_error) {
  const double error = std::abs(trace.score - label);
  const double huber =
      error < kLargestError ? error * error / 2 : kLargestError * (error - kLargestError / 2);
  const double laplace = trace.spread + given_error / kErrorAtZeroSpread * std::exp(-trace.spread);
  return huber + kSpreadImportance * laplace;
}

TEST_CASE("the gradients agree with finite differences") {
  std::mt19937_64 random(40);
  const std::shared_ptr<Model> model = random_model(41);
  int compared = 0;
  for (const float error : {-1.0F, -0.3F, 0.1F, 0.9F}) {
    const Board board = testing::open_board(random, 15 + static_cast<int>(random() % 30));
    FloatHead& head = model->heads[kernel::head_of(board.empties())].value;
    std::ranges::generate(head.spread.weights, [&] { return random() % 2 == 0 ? 0.2F : -0.1F; });
    const Trace trace = trace_of(*model, board);
    const float label = trace.score - error;

    FloatHead of_head{};
    std::map<int, FloatRow> of_rows;
    back_through_rows(
        active_rows(board), trace,
        back_through_head(head, trace, output_slopes(trace, label), of_head),
        [&](int row, const FloatRow& slopes) { add_scaled(of_rows[row], 1, slopes); });

    const auto compare = [&](float& weight, float slope) {
      constexpr float kStep = 0.004F;
      const float kept = std::exchange(weight, weight + kStep);
      const Trace above = trace_of(*model, board);
      weight = kept - kStep;
      const Trace below = trace_of(*model, board);
      weight = kept;
      // A unit that starts or stops firing within the step makes a kink, which has no slope.
      if (std::abs(above.score + below.score - 2 * trace.score) < 1e-6) {
        const double rise =
            loss_of(above, label, std::abs(error)) - loss_of(below, label, std::abs(error));
        REQUIRE(std::abs(rise / (2 * kStep) - slope) < 2e-4 + 0.01 * std::abs(slope));
        compared += std::abs(slope) > 2e-3 ? 1 : 0;
      }
    };
    for (std::size_t i = 0; i < numbers_of(head).size(); ++i) {
      compare(numbers_of(head)[i], numbers_of(of_head)[i]);
    }
    for (const auto& [row, slopes] : of_rows) {
      const auto input = random() % kernel::kRowWidth;
      compare(model->rows[row][input], slopes[input]);
    }
  }
  CHECK(compared > 1000);
}

TEST_CASE("the trainer's network is the engine's, and converting it loses nothing") {
  const Weights& weights = *builtin_weights();
  const std::shared_ptr<Model> model = model_of(*weights.network);
  std::mt19937_64 random(42);
  for (int empties = 2; empties < 58; ++empties) {
    const Board board = testing::open_board(random, empties);
    const Trace trace = trace_of(*model, board);
    const auto [score, spread] = kernel::kernel_for(Cpu::kAuto).evaluate(*weights.network, board);
    const auto rounded = static_cast<kernel::Score>(std::lround(trace.score * kOutputScale));
    CHECK(std::abs(kernel::clamp_estimate(rounded) - score) <= 4);
    CHECK(std::abs(std::clamp<float>(trace.spread * kernel::kSpreadUnit, -kernel::kLargestSpread,
                                     kernel::kLargestSpread) -
                   static_cast<float>(spread)) < 1.5);
  }
  Weights converted = weights;
  converted.network = quantise(*model);
  CHECK((weights_file_content(converted) == weights_file_content(weights)));
}

}  // namespace
}  // namespace outflank::train
