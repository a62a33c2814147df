#include "book/opening/frontier.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "book/games/move_list.hpp"
#include "book/games/scanning.hpp"
#include "book/opening/learn.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {
namespace {

constexpr double kUnreached = std::numeric_limits<double>::infinity();
// The player who uses the book will choose its best moves. So that side's mistakes cost more, since
// lines in which both sides err seldom arise.
constexpr double kOwnMistakeWeight = 3;
constexpr double kWideMistakeCost = 1;
// Planning visits every position, so in a larger book each plan picks more leaves: one for every so
// many positions.
constexpr std::size_t kPositionsPerPlannedJob = 200;

Position after_forced_pass(Position position) {
  return position.board.must_pass() ? position.after(kPass) : position;
}

Position next_position(const Position& from, Move move) {
  return after_forced_pass(from.after(move));
}

}  // namespace

Frontier::Frontier(const BookFile& book, Growth growth) : growth_(std::move(growth)) {
  index_.find_or_add(key_of(kStartBoard));
  nodes_.push_back({.reached = true});
  // The scored lines come first, so that a node's moves are those of one of them.
  for (const bool scored : {true, false}) {
    for (const BookLine& line : book.lines) {
      if (line.score.has_value() == scored) {
        note_score(add_line(line.moves, scored), line);
      }
    }
  }
  for (const std::string& root : growth_.roots) {
    roots_.push_back(add_line(root, false));
  }
  if (roots_.empty()) {
    roots_.push_back(0);
  }
}

Frontier::Id Frontier::add_line(const std::string& moves, bool scored) {
  Id id = 0;
  Position position;
  for (std::size_t at = 0; at < moves.size(); at += 2) {
    const Position next = next_position(position, square_at(moves, at));
    id = add_edge(id, next, moves.substr(0, at + 2), next.side == position.side, scored);
    position = next;
  }
  return id;
}

Frontier::Id Frontier::add_scored_move(Id parent, Move move) {
  const Position from = nodes_[parent].position;
  const Position next = next_position(from, move);
  return add_edge(parent, next, nodes_[parent].moves + move_name(move), next.side == from.side,
                  true);
}

Frontier::Id Frontier::add_edge(Id parent, Position next, const std::string& moves, bool keeps_turn,
                                bool scored) {
  const Id child = index_.find_or_add(key_of(next.board));
  if (child == nodes_.size()) {
    nodes_.push_back({.position = next, .moves = moves, .parent = parent});
  }
  std::vector<Edge>& edges = nodes_[parent].edges;
  auto edge = std::ranges::find(edges, child, &Edge::child);
  if (edge == edges.end()) {
    edge = edges.insert(edge, {child, keeps_turn});
  }
  if (scored) {
    edge->scored = true;
    nodes_[parent].expanded = true;
    if (Node& node = nodes_[child]; !std::exchange(node.reached, true) && !node.entry) {
      node.position = next;
      node.moves = moves;
      node.parent = parent;
    }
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

Move Frontier::move_between(Id parent, Id child) const {
  const Position from = nodes_[parent].position;
  Bitboard moves = from.board.legal_moves();
  while (key_of(next_position(from, first_square(moves)).board) != index_.board(child)) {
    moves &= moves - 1;
  }
  return first_square(moves);
}

// Adds scored lines for moves that transpose into positions with a value. Values travel only along
// lines that have a score, so each gets the value known now. The next save brings it up to date.
void Frontier::join(Id parent, Bitboard moves) {
  for (const Move move : Squares(moves)) {
    const Id child = add_scored_move(parent, move);
    const Position end = next_position(nodes_[parent].position, move);
    new_lines_.push_back({.moves = standard_orientation(nodes_[parent].moves + move_name(move)),
                          .score = end.for_black(nodes_[child].value.value_or(0))});
  }
}

// One of each set of mirror-image moves that have no score.
Frontier::Search Frontier::open_moves(Id id) const {
  const Node& node = nodes_[id];
  Search search{id, node.position.board, 0, 0};
  std::vector<Board> seen;
  for (const Edge& edge : node.edges) {
    if (edge.scored) {
      seen.push_back(index_.board(edge.child));
    }
  }
  for (const Move move : Squares(id == 0 ? bit(kFirstMove) : search.board.legal_moves())) {
    if (const Board key = key_of(next_position(node.position, move).board);
        std::ranges::count(seen, key) == 0) {
      seen.push_back(key);
      const std::optional<Id> child = index_.find(key);
      (child && nodes_[*child].expanded ? search.transposing : search.moves) |= bit(move);
    }
  }
  return search;
}

bool Frontier::needs_search(Id id, std::optional<Id> ignoring) const {
  const Node& node = nodes_[id];
  if (!node.expanded) {
    return node.own_score ? node.wanted && !node.position.board.is_over()
                          : node.wanted || node.reached;
  }
  return !node.closed && std::ranges::none_of(node.edges, [&](const Edge& edge) {
    const Node& child = nodes_[edge.child];
    return edge.scored && edge.child != ignoring && !child.expanded && child.depth > 0;
  });
}

bool Frontier::can_grow(Id id) const {
  const Node& node = nodes_[id];
  return node.reached && !node.expanded &&
         node.moves.size() / 2 < static_cast<std::size_t>(growth_.plies) &&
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
  const std::optional<double> value = edge.scored ? nodes_[edge.child].value : std::nullopt;
  return value && !edge.keeps_turn ? -*value : value;
}

// The least cost of reaching each node from a root. On the way each node has two costs: one if the
// book's user is to move there, and one if the opponent is.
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
          nodes_[edge.child].parent = edge.scored ? id : nodes_[edge.child].parent;
        }
      }
    }
  }
  return least;
}

// Takes the next step towards a score for each move of a reached node that has none.
void Frontier::want_unscored_moves(Id id, const std::vector<bool>& matters) {
  Node& node = nodes_[id];
  Bitboard transposing = 0;
  for (const Edge& edge : node.edges) {
    Node& child = nodes_[edge.child];
    if (edge.scored || !matters[edge.child]) {
      continue;
    }
    if (!node.expanded) {
      node.wanted = true;
    } else if (child.expanded || (child.reached && child.position.board.is_over())) {
      transposing |= bit(move_between(id, edge.child));
    } else if (!std::exchange(child.wanted, true) && !child.reached) {
      const Move move = move_between(id, edge.child);
      child.position = next_position(node.position, move);
      child.moves = node.moves + move_name(move);
      child.entry = child.parent = id;
    }
  }
  join(id, transposing);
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
  }
  for (const Id id : order) {
    if (matters[id] && nodes_[id].reached) {
      want_unscored_moves(id, matters);
    }
    if (matters[id] && !nodes_[id].busy && needs_search(id)) {
      planned_.push_back(id);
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

// Scores the move into the node, and its moves that transpose. This is done only once the search
// has ended, so that a stop cannot leave the node with a value that rests on some of its moves.
void Frontier::score_known_moves(const Search& search) {
  if (const std::optional<Id> parent = nodes_[search.node].entry) {
    add_scored_move(*parent, move_between(*parent, search.node));
  }
  join(search.node, search.transposing);
}

std::optional<Frontier::Job> Frontier::make_job(Id id) {
  const bool has_room = nodes_.size() + running_searches_ < growth_.positions;
  if (nodes_[id].busy || !(needs_search(id) || (has_room && can_grow(id)))) {
    return std::nullopt;
  }
  const bool was_leaf = !nodes_[id].expanded && nodes_[id].own_score;
  Job job;
  const auto add_search = [&](Id node) {
    const Search search = open_moves(node);
    if (search.moves != 0 || search.board.is_over()) {
      nodes_[node].busy = true;
      job.push_back(search);
    } else {
      nodes_[node].closed = true;
      score_known_moves(search);
    }
  };
  add_search(id);
  if (const Id parent = nodes_[id].parent;
      was_leaf && nodes_[parent].expanded && !nodes_[parent].busy && needs_search(parent, id)) {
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
    score_known_moves(job[index]);
    BookLine line = searched_line(nodes_[id].moves, nodes_[id].position, found[index]);
    line.depth = std::max(line.depth, 1);
    const std::optional<Move> move = found[index].move();
    note_score(move ? add_scored_move(id, *move) : id, line);
    new_lines_.push_back(std::move(line));
  }
  running_searches_ -= job.size();
}

std::vector<BookLine> Frontier::take_new_lines() {
  return std::exchange(new_lines_, {});
}

}  // namespace outflank
