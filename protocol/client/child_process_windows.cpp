#include <fmt/format.h>

#include <array>
#include <boost/asio/windows/stream_handle.hpp>
#include <random>
#include <system_error>

#include "book/io/system_windows.hpp"
#include "protocol/client/child_process.hpp"
#include "protocol/net/socket.hpp"

namespace outflank::match {
namespace {

constexpr DWORD kPipeBytes = 64 << 10;
// PROC_THREAD_ATTRIBUTE_JOB_LIST, which older releases of mingw-w64 lack.
constexpr DWORD_PTR kJobListAttribute = ProcThreadAttributeValue(13, FALSE, TRUE, FALSE);

void require_call(bool success, const std::string& what) {
  if (!success) {
    throw std::system_error(static_cast<int>(::GetLastError()), std::system_category(), what);
  }
}

// A program splits its own command line. This quotes an argument by the rules of the C runtime:
// backslashes are doubled only before a quotation mark.
std::string quoted_argument(const std::string& argument) {
  if (!argument.empty() && argument.find_first_of(" \t\n\v\"") == argument.npos) {
    return argument;
  }
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char c : argument) {
    text.append(c == '"' ? backslashes + 1 : 0, '\\') += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return text.append(backslashes, '\\') + '"';
}

// Each entry ends with a zero.
std::wstring environment_without_token() {
  const std::wstring token = to_utf16(kTokenEntry);
  std::wstring kept;
  wchar_t* const entries = ::GetEnvironmentStringsW();
  for (const wchar_t* entry = entries; *entry != 0; entry += std::wcslen(entry) + 1) {
    if (::_wcsnicmp(entry, token.c_str(), token.size()) != 0) {
      kept.append(entry) += L'\0';
    }
  }
  ::FreeEnvironmentStringsW(entries);
  return kept + L'\0';
}

// Everything in the job is killed when its last handle closes, which happens however we end.
File open_job() {
  const HANDLE handle = ::CreateJobObjectW(nullptr, nullptr);
  require_call(handle != nullptr, "cannot make a job");
  File job = adopt_handle(handle);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  require_call(
      ::SetInformationJobObject(handle, JobObjectExtendedLimitInformation, &limits, sizeof limits),
      "cannot make a job");
  return job;
}

// The child is born into the job, inherits only its three streams, and has a hidden console of its
// own, out of the reach of our Ctrl-C.
File spawn(const std::vector<std::string>& command, const std::string& folder, HANDLE job,
           std::array<HANDLE, 3> streams) {
  std::string line = quoted_argument(command[0]);
  for (const std::string& argument : std::span(command).subspan(1)) {
    line += ' ' + quoted_argument(argument);
  }
  for (const HANDLE stream : streams) {
    ::SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }

  SIZE_T size = 0;
  ::InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
  std::vector<char> attributes(size);
  STARTUPINFOEXW start{};
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  start.StartupInfo.hStdInput = streams[0];
  start.StartupInfo.hStdOutput = streams[1];
  start.StartupInfo.hStdError = streams[2];
  const auto list = start.lpAttributeList =
      reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  ::InitializeProcThreadAttributeList(list, 2, 0, &size);
  ::UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                              sizeof streams, nullptr, nullptr);
  ::UpdateProcThreadAttribute(list, 0, kJobListAttribute, &job, sizeof job, nullptr, nullptr);

  PROCESS_INFORMATION child{};
  const bool started = succeeded(::CreateProcessW(
      nullptr, to_utf16(line).data(), nullptr, nullptr, TRUE,
      EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | CREATE_NO_WINDOW,
      environment_without_token().data(), folder.empty() ? nullptr : to_utf16(folder).c_str(),
      &start.StartupInfo, &child));
  const int cause = errno;
  ::DeleteProcThreadAttributeList(list);
  if (!started) {
    throw std::system_error(cause, std::generic_category(), "'" + command[0] + "'");
  }
  ::CloseHandle(child.hThread);
  return adopt_handle(child.hProcess);
}

class ChildProcess final : public Wire {
 public:
  ChildProcess(tcp::EventLoop& loop, const std::vector<std::string>& command,
               const std::string& folder, std::function<void(std::string_view)> on_errors)
      : input_(loop), output_(loop), timer_(loop), on_errors_(std::move(on_errors)) {
    const File input =
        connect_pipe(input_, PIPE_ACCESS_OUTBOUND, GENERIC_READ | FILE_WRITE_ATTRIBUTES);
    const File output =
        connect_pipe(output_, PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES);
    child_ = spawn(command, folder, handle_of(job_),
                   {handle_of(input), handle_of(output), handle_of(errors_.writer)});
    errors_.writer = File();
    watch_errors();
  }

  ~ChildProcess() override {
    constexpr DWORD kMillisecondsToDie = 5000;
    ::TerminateJobObject(handle_of(job_), 1);
    ::WaitForSingleObject(handle_of(child_), kMillisecondsToDie);
    copy_errors();
  }

  void write_all(std::string_view bytes, Done done) override {
    boost::asio::async_write(input_, boost::asio::buffer(bytes), std::move(done));
  }

  void read_some(std::span<char> buffer, Done done) override {
    output_.async_read_some(boost::asio::buffer(buffer.data(), buffer.size()), std::move(done));
  }

  void end_input() override { input_.close(); }
  bool has_exited() const override { return exits_within(0); }

  // A program's pipes close a moment before it has exited.
  std::string describe_end() override {
    constexpr DWORD kFirstCrashStatus = 0xC0000000;
    const bool exited = exits_within(1000);
    copy_errors();
    DWORD status = 0;
    ::GetExitCodeProcess(handle_of(child_), &status);
    return !exited                      ? "closed its pipe"
           : status < kFirstCrashStatus ? fmt::format("exited with status {}", status)
                                        : fmt::format("crashed with status {:#x}", status);
  }

 private:
  using PipeEnd = boost::asio::windows::stream_handle;

  // Returns the child's end. Only a pipe with a name can be used without waiting.
  static File connect_pipe(PipeEnd& ours, DWORD direction, DWORD access) {
    const std::wstring name = to_utf16(
        fmt::format(R"(\\.\pipe\outflank-{}-{})", ::GetCurrentProcessId(), std::random_device{}()));
    const HANDLE handle = ::CreateNamedPipeW(
        name.c_str(), direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes, kPipeBytes, 0, nullptr);
    require_call(handle != INVALID_HANDLE_VALUE, "cannot make a pipe");
    ours.assign(handle);
    const HANDLE theirs =
        ::CreateFileW(name.c_str(), access, 0, nullptr, OPEN_EXISTING, 0, nullptr);
    require_call(theirs != INVALID_HANDLE_VALUE, "cannot make a pipe");
    return adopt_handle(theirs);
  }

  bool exits_within(DWORD milliseconds) const {
    return ::WaitForSingleObject(handle_of(child_), milliseconds) == WAIT_OBJECT_0;
  }

  // It looks from time to time, since a read in progress would hold back the child's last words.
  void watch_errors() {
    timer_.expires_after(std::chrono::milliseconds(copy_errors() ? 0 : 10));
    timer_.async_wait([this](tcp::SocketError cancelled) {
      if (!cancelled) {
        watch_errors();
      }
    });
  }

  // Passes on what is in the pipe now. Returns whether there was anything.
  bool copy_errors() {
    std::array<char, kPipeBytes> buffer;
    const std::string_view bytes =
        errors_.reader.wait_for_input({}) ? errors_.reader.read_some(buffer).value_or("") : "";
    if (!bytes.empty()) {
      on_errors_(bytes);
    }
    return !bytes.empty();
  }

  const File job_ = open_job();
  File child_;
  PipeEnd input_;
  PipeEnd output_;
  Pipe errors_;
  boost::asio::steady_timer timer_;
  const std::function<void(std::string_view)> on_errors_;
};

std::filesystem::path runnable_file(const std::filesystem::path& name) {
  for (const std::filesystem::path& file : {std::filesystem::path(name) += ".exe", name}) {
    if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) {
      return std::filesystem::absolute(file);
    }
  }
  return {};
}

}  // namespace

const bool kBackslashEscapes = false;

std::filesystem::path program_file(const std::string& program,
                                   const std::filesystem::path& folder) {
  const std::filesystem::path name = to_utf16(program);
  for (const std::filesystem::path& place : {folder / name, name}) {
    if (std::filesystem::path file = runnable_file(place); !file.empty()) {
      return file;
    }
  }
  std::array<wchar_t, 4096> found{};
  ::SearchPathW(nullptr, name.c_str(), L".exe", found.size(), found.data(), nullptr);
  return found.data();
}

std::unique_ptr<Wire> start_child(tcp::EventLoop& loop, std::vector<std::string> command,
                                  const std::string& folder,
                                  std::function<void(std::string_view)> on_errors) {
  return std::make_unique<ChildProcess>(loop, command, folder, std::move(on_errors));
}

}  // namespace outflank::match
