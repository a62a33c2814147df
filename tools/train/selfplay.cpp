#include "tools/train/selfplay.hpp"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "book/games/formats/selfplay.hpp"
#include "engine/kernel/score.hpp"
#include "engine/parallel.hpp"
#include "engine/rules/checksum.hpp"
#include "tools/terminal/progress_bar.hpp"
#include "tools/train/evaluation.hpp"
#include "tools/train/random.hpp"

namespace outflank::train {
namespace {

constexpr int kBatchGames = 1000;
// Eight plies reach about 67,000 positions and twelve tens of millions, so few games start alike.
constexpr int kLeastRandomPlies = 8;
constexpr int kMostRandomPlies = 20;
// One game in this many has a shorter random opening. The first plies need labels too, but they
// have so few positions that these games are enough.
constexpr int kEarlyStartEvery = 16;

std::size_t draw_random_plies(std::mt19937_64& random) {
  if (random() % kEarlyStartEvery == 0) {
    return 1 + random() % (kLeastRandomPlies - 1);
  }
  return kLeastRandomPlies + random() % (kMostRandomPlies - kLeastRandomPlies + 1);
}

// A search spends its time on lines in which the score stays close, so most games do too. The rest
// are wild, and teach the network about lopsided positions.
constexpr int kWildEvery = 8;
constexpr kernel::Score kOpeningSlack = 4 * kernel::kDisc;
constexpr kernel::Score kLaterSlack = 7 * kernel::kDisc;

// Whether to play a random move. A search meets positions after bad moves, so the games need some
// too. The side that is ahead makes more of them, except in a wild game.
bool strays(std::mt19937_64& random, double score, bool is_wild) {
  const unsigned percent = is_wild || score <= 0 ? 5 : (score > 6 ? 30 : 10);
  return random() % 100 < percent;
}

// The moves that, by the evaluation, give away at most the mover's lead and `slack` more.
Bitboard plausible_moves(const Weights& weights, Board board, kernel::Score slack) {
  const Bitboard moves = board.legal_moves();
  std::array<kernel::Score, kSquareCount> scores{};
  kernel::Score best = -kernel::kInfinity;
  for (const Move move : Squares(moves)) {
    scores[move] = -evaluate(weights, board.after(move)).score;
    best = std::max(best, scores[move]);
  }
  Bitboard plausible = 0;
  for (const Move move : Squares(moves)) {
    plausible |= scores[move] >= std::min(best, 0) - slack ? bit(move) : 0;
  }
  return plausible;
}

std::shared_ptr<const Weights> weights_of(const SelfPlay& settings) {
  return settings.weights ? settings.weights : builtin_weights();
}

SelfPlayGame play_game(Engine& engine, const SelfPlay& settings, std::mt19937_64& random) {
  const std::size_t random_plies = draw_random_plies(random);
  // The classic evaluation does not count in discs, so it cannot tell which moves are plausible.
  const bool is_wild = settings.classic || random() % kWildEvery == 0;
  const std::shared_ptr<const Weights> weights = weights_of(settings);
  Request request{.limits = {.depth = settings.depth,
                             .wld_empties = 0,
                             .exact_empties = settings.exact_empties}};
  if (settings.classic) {
    request.classic.emplace();
  }
  const auto stray = [&](kernel::Score slack) {
    return random_move(random, is_wild ? request.board.legal_moves()
                                       : plausible_moves(*weights, request.board, slack));
  };
  SelfPlayGame game;
  for (; !request.board.is_over(); request.board = request.board.after(game.back().move)) {
    const Bitboard moves = request.board.legal_moves();
    if (game.size() < random_plies) {
      game.push_back({moves == 0 ? kPass : stray(kOpeningSlack)});
      continue;
    }
    const Result result = engine.search(request);
    request.keep_table = true;
    const Line& best = result.best();
    const Move move = count(moves) > 1 && strays(random, best.score, is_wild) ? stray(kLaterSlack)
                                                                              : best.pv.front();
    game.push_back({move, static_cast<kernel::Score>(std::lround(best.score * kernel::kDisc)), true,
                    best.kind == ScoreKind::kExact, move == best.pv.front()});
  }
  return game;
}

// Names all that the games depend on, so that one run is never taken for part of another.
std::string run_name(const SelfPlay& settings) {
  std::string player = "classic";
  if (!settings.classic) {
    player = fmt::format("{:08x}", checksum(weights_file_content(*weights_of(settings))) >> 32);
  }
  return fmt::format("{}-plausible{}-depth{}-exact{}-seed{}", player, kMostRandomPlies,
                     settings.depth, settings.exact_empties, settings.seed);
}

}  // namespace

bool run_selfplay(const SelfPlay& settings, const StopToken& stop) {
  struct Batch {
    int number;
    int games;
    std::filesystem::path path;
  };
  std::filesystem::create_directories(settings.folder);
  const std::string run = run_name(settings);
  std::vector<Batch> missing;
  std::uint64_t total = 0;
  std::uint64_t done = 0;
  for (int number = settings.shard - 1; number * kBatchGames < settings.games;
       number += settings.shards) {
    const Batch batch{number, std::min(kBatchGames, settings.games - number * kBatchGames),
                      settings.folder / fmt::format("{}-{:05}.games", run, number)};
    total += batch.games;
    // The last batch of a smaller run is short, and is played again in full.
    if (std::filesystem::exists(batch.path) && std::ssize(read_games(batch.path)) >= batch.games) {
      done += batch.games;
    } else {
      missing.push_back(batch);
    }
  }

  ProgressBar bar("self-play", total, done);
  const EngineConfig config{
      .threads = settings.threads, .hash_mb = 0.25, .weights = settings.weights};
  for_each_search(static_cast<int>(missing.size()), config, stop, [&](Engine& engine, int task) {
    const Batch& batch = missing[task];
    std::mt19937_64 random = generator_for(settings.seed, batch.number);
    std::vector<SelfPlayGame> games;
    while (std::ssize(games) < batch.games) {
      if (stop.stop_requested()) {
        return;
      }
      games.push_back(play_game(engine, settings, random));
      bar.advance();
    }
    write_games(batch.path, games);
  });
  return !stop.stop_requested();
}

}  // namespace outflank::train
