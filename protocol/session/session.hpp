// One client's dialogue in one protocol: lines go in and text comes out. It knows no transport.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "protocol/session/service.hpp"

namespace outflank {

struct Client {
  Service& service;
  ClientId id;
  // Takes output. It must not call back into the sender.
  std::function<void(std::string_view)> send;
};

// Text that a busy session can send without harm, to learn whether its client is still there.
struct Filler {
  std::string opening;       // The next output starts with it, or else the client ignores it.
  std::string_view padding;  // It may follow the opening any number of times.
};

// Its state changes only within a call to it, or just after it has sent something.
class Session {
 public:
  Session() = default;
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  virtual void receive(std::string_view line) = 0;
  // Reports, in this protocol's way, that a line which starts so will not be obeyed.
  virtual void refuse(std::string_view line_start, const Error& error) = 0;

  virtual bool busy() const = 0;         // It owes an answer.
  virtual bool wants_input() const = 0;  // False while it has as much as it will hold.
  virtual bool has_quit() const = 0;

  virtual Filler filler() const = 0;
};

}  // namespace outflank
