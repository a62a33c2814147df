// SQLite's C interface, with owners and exceptions. Values reach SQL only as parameters.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace outflank::database {

struct Blob {
  std::string_view bytes;
};

class Sqlite;

// A statement that is running. The texts of a row are valid until the next row.
class Rows {
 public:
  Rows(const Sqlite& owner, sqlite3_stmt* statement) : owner_(owner), statement_(statement) {}

  bool next();

  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  double real(int column) const;
  std::string_view bytes(int column) const;  // Of a text or a blob.
  std::string text(int column) const { return std::string(bytes(column)); }

 private:
  friend class Sqlite;

  struct Reset {
    void operator()(sqlite3_stmt* statement) const;
  };

  void bind_integer(std::int64_t value);
  void bind(std::integral auto value) { bind_integer(static_cast<std::int64_t>(value)); }
  void bind(double value);
  void bind(std::string_view text);
  void bind(Blob blob);
  template <class T>
  void bind(const std::optional<T>& value) {
    if (value) {
      bind(*value);
    } else {
      ++bound_;  // A parameter is null until it is bound.
    }
  }

  const Sqlite& owner_;
  std::unique_ptr<sqlite3_stmt, Reset> statement_;
  int bound_ = 0;
};

// One connection, for one thread at a time. Every failure throws an Error that names the file.
class Sqlite {
 public:
  Sqlite(const std::string& file, std::string shown_name);  // Creates the file if it is missing.

  // `sql` is a literal, whose compiled form is kept. So it cannot run twice at once.
  template <class... Values>
  Rows query(const char* sql, const Values&... values) {
    Rows rows(*this, compiled(sql));
    (rows.bind(values), ...);
    return rows;
  }

  // Returns the number of rows that it changed.
  template <class... Values>
  int run(const char* sql, const Values&... values) {
    query(sql, values...).next();
    return changed_rows();
  }

  // The first value of the first row, or 0 if there is none.
  template <class... Values>
  std::int64_t integer(const char* sql, const Values&... values) {
    Rows rows = query(sql, values...);
    return rows.next() ? rows.integer(0) : 0;
  }

  void run_script(const std::string& sql);
  std::int64_t last_row_id() const;
  const std::string& name() const { return name_; }

  [[noreturn]] void fail_as_damaged() const;

 private:
  friend class Rows;
  friend class Transaction;

  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* compiled(const char* sql);
  int changed_rows() const;
  void check(int status) const;

  std::string name_;
  std::unique_ptr<sqlite3, Close> connection_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

// While it lives, all reads see one state of the file. Its writes are lost unless it is committed.
// One that is made within another is only a part of that one.
class Transaction {
 public:
  enum Kind : std::uint8_t { kRead, kWrite };

  Transaction(Sqlite& sqlite, Kind kind);
  ~Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  void commit();

 private:
  Sqlite& sqlite_;
  bool is_open_;
};

}  // namespace outflank::database
