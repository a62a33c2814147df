// The exception for every failure that a user is told about.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace outflank {

enum class ErrorCode : std::uint8_t {
  kAmbiguous,
  kBadAddress,
  kBadBoard,
  kBadBook,
  kBadCommand,
  kBadEngine,
  kBadFile,
  kBadGame,
  kBadJson,
  kBadMatch,
  kBadMethod,
  kBadMove,
  kBadOpening,
  kBadRequest,
  kBadToken,
  kBadUsage,
  kBadValue,
  kBadWeights,
  kBusy,
  kDisconnected,
  kEngineFailed,
  kForbidden,
  kIllegalMove,
  kInternal,
  kIoError,
  kNoGames,
  kNoMove,
  kNoToken,
  kNotFound,
  kNotOver,
  kOtherSettings,
  kOutOfMemory,
  kTooLarge,
  kUnauthorized,
  kUnknownCommand,
  kUnknownKey,
  kUnreachable,
  kUnsupportedGame,
  kWrongTurn,
};

// The word that programs see, such as "illegal_move". These words are released, and never change.
std::string_view code_name(ErrorCode code);

// Whatever throws this has changed nothing. what() is the place, if there is one, then the cause.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& cause, std::string place = "");

  ErrorCode code() const { return code_; }
  const std::string& place() const { return place_; }  // Such as "games.pgn:12", or empty.
  std::string_view cause() const;

  // The same error, with a wider place in front of its own.
  Error within(const std::string& outer_place) const;

 private:
  ErrorCode code_;
  std::string place_;
};

}  // namespace outflank
