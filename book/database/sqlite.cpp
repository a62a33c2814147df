#include "book/database/sqlite.hpp"

#include <sqlite3.h>

#include <system_error>
#include <utility>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank::database {
namespace {

constexpr int kPatienceMs = 60'000;  // For another program that is writing.

// SQLite would take a null pointer for the value NULL.
const char* data_of(std::string_view bytes) {
  return bytes.empty() ? "" : bytes.data();
}

bool is_failed_write(int extended_status) {
  return extended_status == SQLITE_IOERR_WRITE || extended_status == SQLITE_IOERR_FSYNC ||
         extended_status == SQLITE_IOERR_SHMSIZE;
}

}  // namespace

void Rows::Reset::operator()(sqlite3_stmt* statement) const {
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
}

bool Rows::next() {
  const int status = sqlite3_step(statement_.get());
  owner_.check(status);
  return status == SQLITE_ROW;
}

bool Rows::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Rows::real(int column) const {
  return sqlite3_column_double(statement_.get(), column);
}

std::string_view Rows::bytes(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Rows::bind_integer(std::int64_t value) {
  owner_.check(sqlite3_bind_int64(statement_.get(), ++bound_, value));
}

void Rows::bind(double value) {
  owner_.check(sqlite3_bind_double(statement_.get(), ++bound_, value));
}

void Rows::bind(std::string_view text) {
  owner_.check(sqlite3_bind_text64(statement_.get(), ++bound_, data_of(text), text.size(),
                                   SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(Blob blob) {
  owner_.check(sqlite3_bind_blob64(statement_.get(), ++bound_, data_of(blob.bytes),
                                   blob.bytes.size(), SQLITE_TRANSIENT));
}

void Sqlite::Close::operator()(sqlite3* connection) const {
  sqlite3_close(connection);
}

void Sqlite::Close::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

Sqlite::Sqlite(const std::string& file, std::string shown_name) : name_(std::move(shown_name)) {
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(file.c_str(), &opened,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(opened);
  check(status);
  sqlite3_busy_timeout(opened, kPatienceMs);
}

sqlite3_stmt* Sqlite::compiled(const char* sql) {
  auto& kept = statements_[sql];
  if (!kept) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr));
    kept.reset(statement);
  }
  return kept.get();
}

void Sqlite::run_script(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

int Sqlite::changed_rows() const {
  return sqlite3_changes(connection_.get());
}

std::int64_t Sqlite::last_row_id() const {
  return sqlite3_last_insert_rowid(connection_.get());
}

void Sqlite::fail_as_damaged() const {
  throw Error(ErrorCode::kBadFile, "the database is damaged", name_);
}

void Sqlite::check(int status) const {
  switch (status) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
      return;
    case SQLITE_BUSY:
      throw Error(ErrorCode::kBusy, "another program keeps the database locked", name_);
    case SQLITE_NOTADB:
      throw Error(ErrorCode::kBadFile, "this is not a database of outflank", name_);
    case SQLITE_CORRUPT:
      fail_as_damaged();
    case SQLITE_FULL:
      throw Error(ErrorCode::kIoError, "cannot write the database: the disk is full", name_);
    default:
      std::string cause = is_failed_write(sqlite3_extended_errcode(connection_.get()))
                              ? "cannot write the database"
                              : printable(sqlite3_errmsg(connection_.get()));
      if (const int number = sqlite3_system_errno(connection_.get());
          number != 0 && (status == SQLITE_IOERR || status == SQLITE_CANTOPEN)) {
        cause += ": " + std::system_category().message(number);
      }
      throw Error(ErrorCode::kIoError, cause, name_);
  }
}

// A writer takes its lock at once. One that took it later could not wait for another writer.
Transaction::Transaction(Sqlite& sqlite, Kind kind)
    : sqlite_(sqlite), is_open_(sqlite3_get_autocommit(sqlite.connection_.get()) != 0) {
  if (is_open_) {
    sqlite_.run(kind == kWrite ? "BEGIN IMMEDIATE" : "BEGIN");
  }
}

Transaction::~Transaction() {
  if (is_open_) {
    sqlite3_exec(sqlite_.connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
  }
}

void Transaction::commit() {
  if (is_open_) {
    sqlite_.run("COMMIT");
    is_open_ = false;
  }
}

}  // namespace outflank::database
