// Boards and results in the columns that Edax 4.4 gives them, which its wrappers count.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/result.hpp"
#include "engine/rules/game.hpp"
#include "protocol/dialects/edax/options.hpp"
#include "protocol/dialects/terms.hpp"

namespace outflank::edax {

inline constexpr std::string_view kTableHeader =
    " depth|score|       time   |  nodes (N)  |   N/s    | principal variation";
inline constexpr std::string_view kTableRule =
    "------+-----+--------------+-------------+----------+---------------------";

std::string version_line();                                    // With its end.
std::string shown_move(Move move);                             // "F5" or "PS".
std::string shown_time(double seconds);                        // " 1:02.500".
double nodes_per_second(std::uint64_t nodes, double seconds);  // 0 if the time shows as 0.

// The confidence is 100 wherever Edax shows none.
Certainty shown_certainty(const Line& line, int empties, const Options& options);

// One line of the result, without its end.
std::string result_row(const Result& result, const Line& line, const Position& position,
                       const Options& options);

// Each is ten lines. The first is a problem's; the second is the console's, with the seconds that
// Black and White have spent.
std::string problem_drawing(const Position& position);
std::string game_drawing(const Game& game, const std::array<double, 2>& spent);

}  // namespace outflank::edax
