#include "book/frontier.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "book/learn.hpp"
#include "book/move_list.hpp"
#include "engine/notation.hpp"
#include "engine/symmetry.hpp"

namespace outflank {
namespace {

constexpr double kUnreached = std::numeric_limits<double>::infinity();
// The book's owner makes no mistakes, so lines in which both sides err are of little use.
constexpr double kOwnMistakeWeight = 3;
constexpr double kWideMistakeCost = 1;
// Planning visits every position, so it is done once for this share of them.
constexpr std::size_t kPositionsPerPlannedJob = 200;

Position after_forced_pass(Position position) {
  return position.board.must_pass() ? position.after(kPass) : position;
}

}  // namespace

Frontier::Frontier(const BookFile& book, Growth growth) : growth_(std::move(growth)) {
  index_.find_or_add(canonical(kStartBoard).board);
  nodes_.emplace_back();
  for (const BookLine& line : book.lines) {
    note_score(add_line(line.moves), line);
  }
  for (const std::string& root : growth_.roots) {
    roots_.push_back(add_line(root));
  }
  if (roots_.empty()) {
    roots_.push_back(0);
  }
}

Frontier::Id Frontier::add_line(const std::string& moves) {
  Id id = 0;
  Position position;
  for (std::size_t at = 0; at < moves.size(); at += 2) {
    const Position next = after_forced_pass(position.after(*parse_move(moves.substr(at, 2))));
    id = add_edge(id, next, moves.substr(0, at + 2), next.side == position.side);
    position = next;
  }
  return id;
}

Frontier::Id Frontier::add_move(Id parent, Move move) {
  const Position from = nodes_[parent].position;
  const Position next = after_forced_pass(from.after(move));
  return add_edge(parent, next, nodes_[parent].moves + move_name(move), next.side == from.side);
}

Frontier::Id Frontier::add_edge(Id parent, Position next, const std::string& moves,
                                bool keeps_turn) {
  const Id child = index_.find_or_add(canonical(next.board).board);
  if (child == nodes_.size()) {
    nodes_.push_back({.position = next, .moves = moves, .parent = parent});
  }
  if (std::vector<Edge>& edges = nodes_[parent].edges;
      std::ranges::count(edges, child, &Edge::child) == 0) {
    edges.push_back({child, keeps_turn});
  }
  return child;
}

// The line may reach the node with the colours the other way round, after a pass.
void Frontier::note_score(Id id, const BookLine& line) {
  if (Node& node = nodes_[id]; line.score && (!node.own_score || line.depth > node.depth)) {
    const Position end = line.moves == node.moves
                             ? node.position
                             : after_forced_pass(parse_move_list(line.moves).position());
    node.own_score = end.for_black(*line.score);
    node.depth = line.depth;
  }
}

// One of each set of mirror-image moves that the book lacks. Moves that transpose into a position
// that has been expanded need no search, and are joined on the way.
Bitboard Frontier::open_moves(Id id) {
  const Position position = nodes_[id].position;
  Bitboard open = 0;
  std::vector<Board> seen;
  for (const Move move : Squares(id == 0 ? bit(kFirstMove) : position.board.legal_moves())) {
    const Board key = canonical(after_forced_pass(position.after(move)).board).board;
    const std::optional<Id> child = index_.find(key);
    const bool is_linked = child && std::ranges::count(nodes_[id].edges, *child, &Edge::child) != 0;
    if (std::ranges::count(seen, key) != 0 || (is_linked && has_lines_or_score(*child))) {
      continue;
    }
    seen.push_back(key);
    if (child && !nodes_[*child].edges.empty()) {
      add_move(id, move);
      new_lines_.push_back({.moves = standard_orientation(nodes_[id].moves + move_name(move))});
    } else {
      open |= bit(move);
    }
  }
  return open;
}

bool Frontier::has_lines_or_score(Id id) const {
  return !nodes_[id].edges.empty() || nodes_[id].own_score;
}

bool Frontier::needs_search(Id id, std::optional<Id> ignoring) const {
  const Node& node = nodes_[id];
  if (node.edges.empty() || node.closed) {
    return !has_lines_or_score(id);
  }
  return std::ranges::none_of(node.edges, [&](const Edge& edge) {
    const Node& child = nodes_[edge.child];
    return edge.child != ignoring && child.edges.empty() && child.depth > 0;
  });
}

bool Frontier::can_grow(Id id) const {
  const Node& node = nodes_[id];
  return node.edges.empty() && node.moves.size() / 2 < static_cast<std::size_t>(growth_.plies) &&
         !node.position.board.is_over();
}

// Returns the nodes with parents before their children.
std::vector<Frontier::Id> Frontier::minimax() {
  std::vector<Id> order(nodes_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [this](Id id) { return nodes_[id].moves.size(); });
  for (auto id = order.rbegin(); id != order.rend(); ++id) {
    Node& node = nodes_[*id];
    node.value.reset();
    for (const Edge& edge : node.edges) {
      node.value = std::max(node.value, value_of(edge));
    }
    node.value = node.value ? node.value : node.own_score;
  }
  return order;
}

std::optional<double> Frontier::value_of(const Edge& edge) const {
  const std::optional<double>& value = nodes_[edge.child].value;
  return value && !edge.keeps_turn ? -*value : value;
}

// Each node has two costs: for an owner who is to move there, and for one who is not.
std::vector<double> Frontier::costs(const std::vector<Id>& order) {
  std::vector<std::array<double, 2>> by_owner(nodes_.size(), {kUnreached, kUnreached});
  std::vector<double> least(nodes_.size(), kUnreached);
  for (const Id root : roots_) {
    by_owner[root] = {0, 0};
    least[root] = 0;
  }
  for (const Id id : order) {
    const Node& node = nodes_[id];
    const bool is_wide = node.moves.size() / 2 < static_cast<std::size_t>(growth_.wide_plies);
    for (const Edge& edge : node.edges) {
      const double loss = value_of(edge) ? *node.value - *value_of(edge) : 0;
      for (const bool owner_moves : {false, true}) {
        const double mistake = is_wide ? std::min(loss, kWideMistakeCost)
                                       : loss * (owner_moves ? kOwnMistakeWeight : 1);
        const double cost = by_owner[id][owner_moves ? 1 : 0] + mistake + growth_.ply_cost;
        double& known = by_owner[edge.child][owner_moves == edge.keeps_turn ? 1 : 0];
        known = std::min(known, cost);
        if (cost < least[edge.child]) {
          least[edge.child] = cost;
          nodes_[edge.child].parent = id;
        }
      }
    }
  }
  return least;
}

// Positions that lack a value or a leaf come first, since the costs rest on them.
void Frontier::plan() {
  const std::vector<Id> order = minimax();
  const std::vector<double> cost = costs(order);
  std::vector<bool> matters(nodes_.size());  // It is below a root, or on the way to one.
  for (auto id = order.rbegin(); id != order.rend(); ++id) {
    matters[*id] = cost[*id] < kUnreached ||
                   std::ranges::any_of(nodes_[*id].edges,
                                       [&](const Edge& edge) { return matters[edge.child]; });
    if (matters[*id] && !nodes_[*id].busy && needs_search(*id)) {
      planned_.push_back(*id);
    }
  }
  if (!planned_.empty()) {
    return;
  }
  std::vector<Id> leaves;
  std::ranges::copy_if(order, std::back_inserter(leaves), [&](Id id) {
    return cost[id] < kUnreached && !nodes_[id].busy && can_grow(id);
  });
  const auto chosen =
      leaves.begin() + static_cast<std::ptrdiff_t>(
                           std::min(leaves.size(), 1 + nodes_.size() / kPositionsPerPlannedJob));
  std::ranges::partial_sort(leaves, chosen, {}, [&cost](Id id) { return std::pair(cost[id], id); });
  planned_.assign(leaves.begin(), chosen);
}

std::optional<Frontier::Job> Frontier::make_job(Id id) {
  const bool has_room = nodes_.size() + running_searches_ < growth_.positions;
  if (nodes_[id].busy || !(needs_search(id) || (has_room && can_grow(id)))) {
    return std::nullopt;
  }
  const bool was_leaf = nodes_[id].edges.empty();
  Job job;
  const auto add_search = [&](Id node) {
    const Bitboard moves = open_moves(node);
    nodes_[node].closed = moves == 0;
    if (moves != 0 || nodes_[node].position.board.is_over()) {
      nodes_[node].busy = true;
      job.push_back({node, nodes_[node].position.board, moves});
    }
  };
  add_search(id);
  if (const Id parent = nodes_[id].parent;
      was_leaf && nodes_[id].own_score && !nodes_[parent].busy && needs_search(parent, id)) {
    add_search(parent);
  }
  running_searches_ += job.size();
  return job;
}

std::optional<Frontier::Job> Frontier::take_job() {
  for (bool may_plan = true;; planned_.pop_front()) {
    if (planned_.empty() && std::exchange(may_plan, false)) {
      plan();
    }
    if (planned_.empty()) {
      return std::nullopt;
    }
    if (std::optional<Job> job = make_job(planned_.front()); job && !job->empty()) {
      planned_.pop_front();
      return job;
    } else if (job) {
      may_plan = true;  // It needed no search, but the book has changed.
    }
  }
}

void Frontier::finish_job(const Job& job, const std::vector<Line>& found) {
  for (std::size_t index = 0; index < job.size(); ++index) {
    const Id id = job[index].node;
    nodes_[id].busy = false;
    BookLine line = searched_line(nodes_[id].moves, nodes_[id].position, found[index]);
    line.depth = std::max(line.depth, 1);
    const std::optional<Move> move = found[index].move();
    note_score(move ? add_move(id, *move) : id, line);
    new_lines_.push_back(std::move(line));
  }
  running_searches_ -= job.size();
}

std::vector<BookLine> Frontier::take_new_lines() {
  return std::exchange(new_lines_, {});
}

}  // namespace outflank
