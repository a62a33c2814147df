#include <doctest/doctest.h>

#include <random>
#include <string>
#include <utility>

#include "book/games/formats/ggf.hpp"
#include "protocol/dialects/gtp/clock.hpp"
#include "protocol/dialects/nboard/syntax.hpp"

namespace outflank {
namespace {

TEST_CASE("GTP time settings mean what real clients mean") {
  CHECK_FALSE(gtp::PlayerClock({0, 0, 0}).for_next_move());

  const Clock whole_game = gtp::PlayerClock({300, 0, 0}).for_next_move().value();
  CHECK(whole_game.remaining == 299.5);
  CHECK(whole_game.moves_to_go == 0);

  for (const int stones : {0, 1}) {
    gtp::PlayerClock per_move({0, 5, stones});
    per_move.spend(4);
    CHECK(per_move.for_next_move()->remaining == 4.5);
    CHECK(per_move.for_next_move()->moves_to_go == 1);
  }

  gtp::PlayerClock fischer({60, 2, 0});
  fischer.spend(10);
  CHECK(fischer.for_next_move()->remaining == 51.5);
  CHECK(fischer.for_next_move()->increment == 2);
  fischer.reset();
  CHECK(fischer.for_next_move()->remaining == 59.5);
}

TEST_CASE("a GTP clock believes time_left unless it was rounded up") {
  gtp::PlayerClock clock({60, 0, 0});
  clock.spend(10.75);
  clock.set_left(50, 0);
  CHECK(clock.for_next_move()->remaining == 48.75);
  clock.set_left(20, 0);
  CHECK(clock.for_next_move()->remaining == 19.5);
  clock.set_left(0, 0);
  CHECK(clock.for_next_move()->remaining == 0);
}

TEST_CASE("a GTP clock takes fractions of a second as exact") {
  CHECK(gtp::PlayerClock({0.5, 0, 0}).for_next_move()->remaining == 0.5);
  gtp::PlayerClock clock({1, 0, 0});
  clock.spend(0.5);
  clock.set_left(0.75, 0);  // The client has added an increment.
  CHECK(clock.for_next_move()->remaining == 0.75);
}

TEST_CASE("the GTP time settings 0 1 0 are no limit until a time_left comes") {
  gtp::PlayerClock clock({0, 1, 0});
  clock.spend(5);
  CHECK_FALSE(clock.for_next_move());
  clock.set_left(1, 0);
  CHECK(clock.for_next_move()->remaining == doctest::Approx(0.9));
  CHECK(clock.for_next_move()->moves_to_go == 1);
  CHECK(gtp::PlayerClock({0, 1, 1}).for_next_move());
}

TEST_CASE("spending what a Canadian clock offers never loses on time") {
  std::mt19937_64 random(1);
  for (int game = 0; game < 200; ++game) {
    const gtp::TimeSettings settings{static_cast<double>(random() % 20),
                                     static_cast<double>(1 + random() % 20),
                                     static_cast<int>(1 + random() % 6)};
    gtp::PlayerClock clock(settings);
    double main = settings.main;  // The referee's count.
    double period = settings.period;
    int stones = settings.stones;
    for (int move = 0; move < 30; ++move) {
      const double spent =
          clock.for_next_move()->remaining * std::uniform_real_distribution()(random);
      clock.spend(spent);
      main -= spent;
      if (main <= 0) {
        period += std::exchange(main, 0);
        REQUIRE(period >= 0);
        if (--stones == 0) {
          period = settings.period;
          stones = settings.stones;
        }
      }
    }
  }
}

TEST_CASE("an NBoard clock is its start less the mover's own times") {
  const auto clock_after = [](const std::string& tags, const std::string& moves) {
    const std::string cells = std::string(27, '-') + "O*------*O" + std::string(27, '-');
    return nboard::clock_of_mover(
        parse_ggf("(;GM[Othello]" + tags + "TY[8]BO[8 " + cells + " *]" + moves + ";)"));
  };
  const std::string moves = "B[F5//10]W[D6/-1,50/20.5]";
  CHECK_FALSE(clock_after("", moves));
  CHECK(clock_after("TI[5:00]", moves)->remaining == 290);
  CHECK(clock_after("TB[5:00]TW[1:00]", moves + "B[C3]")->remaining == 39.5);
  CHECK(clock_after("TI[1:00/2]", moves)->remaining == 52);
  CHECK(clock_after("TI[0:05]", moves)->remaining == 0);
}

}  // namespace
}  // namespace outflank
