// Items that wait, by client. Clients take turns, and each client's items keep their order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <unordered_map>
#include <utility>

namespace outflank {

template <class Item>
class TurnQueue {
 public:
  struct Client {
    std::uint64_t id;
    std::map<std::uint64_t, Item> items{};  // By serial number, and never empty.

    const Item& oldest() const { return items.begin()->second; }
    const Item& newest() const { return items.rbegin()->second; }
  };

  const std::list<Client>& turns() const { return turns_; }  // The front is next.
  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }

  std::size_t size_of(std::uint64_t client) const {
    const auto found = places_.find(client);
    return found == places_.end() ? 0 : found->second->items.size();
  }

  void add(std::uint64_t client, std::uint64_t serial, Item item) {
    const auto [place, is_new] = places_.try_emplace(client);
    if (is_new) {
      place->second = turns_.insert(turns_.end(), Client{client});
    }
    size_ += place->second->items.emplace(serial, std::move(item)).second ? 1 : 0;
  }

  // Returns whether the item was there.
  bool remove(std::uint64_t client, std::uint64_t serial) {
    const auto place = places_.find(client);
    if (place == places_.end() || place->second->items.erase(serial) == 0) {
      return false;
    }
    --size_;
    if (place->second->items.empty()) {
      turns_.erase(place->second);
      places_.erase(place);
    }
    return true;
  }

  void send_to_back(std::uint64_t client) {
    if (const auto place = places_.find(client); place != places_.end()) {
      turns_.splice(turns_.end(), turns_, place->second);
    }
  }

 private:
  std::list<Client> turns_;
  std::unordered_map<std::uint64_t, typename std::list<Client>::iterator> places_;
  std::size_t size_ = 0;
};

}  // namespace outflank
