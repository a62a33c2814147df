// Searches in Python's own process. Each releases the GIL, and another thread may stop it.
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "book/analysis/result_text.hpp"
#include "engine/parallel.hpp"
#include "engine/plan.hpp"
#include "engine/rules/game.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/json/config.hpp"
#include "protocol/json/responder.hpp"
#include "python/native/rows.hpp"

namespace outflank::python {
namespace {

std::string respond_to(json::Responder& responder, const std::string& request,
                       const StopSource& stop, nb::handle progress) {
  json::Responder::Progress report;
  if (!progress.is_none()) {
    report = [progress](const std::string& reply) {
      const nb::gil_scoped_acquire acquired;
      progress(reply);
    };
  }
  const nb::gil_scoped_release released;
  return responder.respond(request, stop.get_token(), report);
}

// Where the limits would prove only who wins, a label gets the exact score.
void ask_for_margin(Request& request) {
  const int empties = request.board.empties();
  if (make_plan(request.limits, empties, !request.classic).back().wld) {
    request.limits.exact_empties = empties;
  }
}

// The engines' options, and the request to make of every row, both as JSON.
using RowSettings = std::tuple<std::string, std::string>;

// Answers every row without the book, on as many threads as the options say, and calls `store` with
// the row's index and its result. `seeds` has one for each row, or is null.
template <class Store>
void search_rows(const Rows& rows, const RowSettings& settings, const std::uint64_t* seeds,
                 const StopSource& stop, Store store) {
  const nb::gil_scoped_release released;
  SearchOptions options = json::read_search_options(std::get<0>(settings));
  options.no_book = true;
  const json::Message request = json::read_message(std::get<1>(settings), {options.query()});
  if (request.error) {
    throw Error(*request.error);
  }
  const Analyst analyst(options.book_options());
  const StopToken token = stop.get_token();
  const auto search_row = [&](Engine& engine, int index) {
    Query query = request.query;
    query.request.board = position_at(rows.data(), index).board;
    if (seeds != nullptr) {
      query.seed = seeds[index];
    }
    ask_for_margin(query.request);
    store(static_cast<std::size_t>(index), analyst.answer(engine, query, token));
  };
  for_each_search(static_cast<int>(rows.shape(0)), options.engine_config(), token, search_row);
}

void label_rows(const Rows& rows, const RowSettings& settings, const Array<std::int64_t>& moves,
                const Array<float>& scores, const Array<bool>& exact, const StopSource& stop) {
  row_count(rows, moves, scores, exact);
  search_rows(rows, settings, nullptr, stop, [&](std::size_t index, const Result& result) {
    moves.data()[index] = result.best().move().value_or(kPass);
    scores.data()[index] = static_cast<float>(rounded_score(result.best()));
    exact.data()[index] = result.best().kind == ScoreKind::kExact;
  });
}

// It writes only the values of legal moves.
void value_moves(const Rows& rows, const RowSettings& settings,
                 const Array<float, kActionCount>& values, const StopSource& stop) {
  row_count(rows, values);
  search_rows(rows, settings, nullptr, stop, [&](std::size_t index, const Result& result) {
    for (const Line& line : result.lines) {
      if (const std::optional<Move> move = line.move()) {
        values.data()[kActionCount * index + *move] = static_cast<float>(rounded_score(line));
      }
    }
  });
}

void choose_actions(const Rows& rows, const RowSettings& settings,
                    const Array<const std::uint64_t>& seeds, const Array<std::int64_t>& actions,
                    const StopSource& stop) {
  row_count(rows, seeds, actions);
  search_rows(rows, settings, seeds.data(), stop, [&](std::size_t index, const Result& result) {
    actions.data()[index] = result.best().move().value_or(kPass);
  });
}

// Works on the parts of one large solve. Unlike a Responder it keeps its hash table from one search
// to the next, because the parts share many positions. One thread at a time may call it.
class PartSolver {
 public:
  // The lower and the upper bound, the nodes, and each line's score and moves.
  using Answer =
      std::tuple<int, int, std::uint64_t, std::vector<std::tuple<double, std::vector<Move>>>>;

  explicit PartSolver(const std::string& options)
      : PartSolver(json::read_search_options(options)) {}

  Answer estimate_moves(const Game& game, int depth, const StopSource& stop) {
    return search(game, {.depth = depth, .wld_empties = 0, .exact_empties = 0}, kSquareCount, stop);
  }

  // By the most selective search to the end of the game.
  Answer estimate_best(const Game& game, int moves, const StopSource& stop) {
    return search(game, {.window = ScoreWindow{.confidence = 0}}, moves, stop);
  }

  Answer solve(const Game& game, int low, int high, const StopSource& stop) {
    return search(game, {.window = ScoreWindow{low, high}}, 1, stop);
  }

 private:
  explicit PartSolver(const SearchOptions& options)
      : defaults_(options.query().request), engine_(options.engine_config()) {}

  Answer search(const Game& game, const Limits& limits, int multipv, const StopSource& stop) {
    Request request = defaults_;
    request.board = game.position().board;
    request.limits = limits;
    request.multipv = multipv;
    request.keep_table = true;
    const nb::gil_scoped_release released;
    const Result result = engine_.search(request, stop.get_token());
    Answer answer{result.lower_bound, result.upper_bound, result.nodes, {}};
    for (const Line& line : result.lines) {
      std::get<3>(answer).emplace_back(line.score, line.pv);
    }
    return answer;
  }

  Request defaults_;
  Engine engine_;
};

}  // namespace

void bind_searches(nb::module_& module) {
  nb::class_<StopSource>(module, "Stop").def(nb::init<>()).def("request", [](StopSource& stop) {
    stop.request_stop();
  });
  nb::class_<json::Responder>(module, "Responder")
      .def("__init__",
           [](json::Responder* self, const std::string& options) {
             const nb::gil_scoped_release released;
             new (self) json::Responder(json::read_search_options(options));
           })
      .def("respond", respond_to, nb::arg(), nb::arg(), nb::arg().none());
  nb::class_<PartSolver>(module, "PartSolver")
      .def(nb::init<const std::string&>())
      .def("estimate_moves", &PartSolver::estimate_moves)
      .def("estimate_best", &PartSolver::estimate_best)
      .def("solve", &PartSolver::solve);
  module.def("label_rows", label_rows);
  module.def("value_moves", value_moves);
  module.def("choose_actions", choose_actions);
}

}  // namespace outflank::python
