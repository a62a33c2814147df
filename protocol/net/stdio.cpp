#include "protocol/net/stdio.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string>
#include <utility>

#include "book/io/descriptor.hpp"
#include "protocol/dialects/byte_stream.hpp"
#include "protocol/net/mailbox.hpp"

namespace outflank {

void converse_on_stdio(ServiceConfig config) {
  // The mailbox would be given a closed stream's number, and be taken for it.
  if (::fcntl(STDIN_FILENO, F_GETFD) < 0 || ::fcntl(STDOUT_FILENO, F_GETFD) < 0) {
    return;
  }
  std::signal(SIGPIPE, SIG_IGN);

  Mailbox mailbox;
  Service service(std::move(config),
                  [&mailbox](std::function<void()> task) { mailbox.post(std::move(task)); });
  std::string output;
  const std::unique_ptr<ByteStream> stream =
      make_line_stream({service, 0, [&output](std::string_view text) { output += text; }});

  std::array<char, 16384> buffer{};
  std::string_view input;
  bool input_ended = false;
  while (true) {
    while (const std::size_t taken = stream->consume(input)) {
      input.remove_prefix(taken);
    }
    if (!write_output(std::exchange(output, {})) || stream->over() ||
        (input_ended && input.empty() && !stream->busy())) {
      return;
    }

    // A descriptor reports a hang-up without being asked, and a negative one is skipped.
    std::array<pollfd, 3> watched{{
        {.fd = input_ended || !input.empty() ? -1 : STDIN_FILENO, .events = POLLIN, .revents = 0},
        {.fd = mailbox.descriptor(), .events = POLLIN, .revents = 0},
        {.fd = STDOUT_FILENO, .events = 0, .revents = 0},
    }};
    ::poll(watched.data(), watched.size(), -1);
    const auto [reader, tasks, writer] = watched;
    if (writer.revents != 0) {
      return;
    }
    if (tasks.revents != 0) {
      mailbox.run_tasks();
    }
    if (reader.revents != 0) {
      input = read_some(STDIN_FILENO, buffer);
      input_ended = input.empty();
      if (input_ended) {
        input = "\n";  // The last line may lack its end.
      }
    }
  }
}

}  // namespace outflank
