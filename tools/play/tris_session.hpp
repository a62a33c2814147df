// A session of Tris.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "tools/play/session.hpp"
#include "tools/play/tris.hpp"

namespace outflank::play {

// The grid after `moves`, laid out as on the keypad.
View tris_view(std::span<const Move> moves);

class TrisSession final : public PlaySession {
 public:
  // The seed chooses among equally good moves.
  TrisSession(Seats seats, std::vector<Move> moves, std::uint64_t seed);

  bool leave(bool interrupted) override;

 private:
  int plies() const override { return static_cast<int>(moves_.size()); }
  Color side_at(int ply) const override { return ply % 2 == 0 ? Color::kBlack : Color::kWhite; }
  bool is_over() const override { return grid().is_over(); }
  View view_at(int ply, std::optional<Move> hint) const override;
  std::string result() const override { return tris::result_sentence(grid()); }
  bool is_move(std::string_view word) const override;
  void play_typed(std::string_view word) override;
  void take_back_to(int ply) override;
  void restart(std::string_view start) override;
  Task computer_move() override;
  Task hint() override;

  tris::Grid grid() const { return tris::grid_after(moves_); }
  void play(Move move);

  std::vector<Move> moves_;
  std::mt19937_64 random_;
};

}  // namespace outflank::play
