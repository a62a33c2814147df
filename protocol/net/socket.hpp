// TCP sockets, from Asio. It is slow to compile, so only this room and the clients include this.
#pragma once

#include <utility>  // Older releases of Boost need it first.

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <chrono>

#include "engine/rules/stop.hpp"
#include "protocol/net/address.hpp"

namespace outflank::tcp {

using EventLoop = boost::asio::io_context;
using Endpoint = boost::asio::ip::tcp::endpoint;
using Socket = boost::asio::ip::tcp::socket;
using SocketError = boost::system::error_code;
using Time = std::chrono::steady_clock;

// Runs the loop until it has connected, and gives each of the host's addresses so many seconds.
// Throws Error kUnreachable with the bare cause, also on a stop.
Socket dial(EventLoop& loop, const Address& address, double seconds, const StopToken& stop = {});

// Sends short lines without delay, and notices a peer that has vanished.
void prepare_for_dialogue(Socket& socket);

// Each system has its own way to do these three.
// Call it before binding. A restarted server gets its port at once, but never one that is in use.
void claim_port(boost::asio::ip::tcp::acceptor& acceptor);
// Opens a socket that no child process inherits, as it would one that Asio opens.
void open_privately(Socket& socket, const Endpoint& peer);
// Call it before each read. A peer that sends a reply in two writes would otherwise wait 40 ms.
void acknowledge_at_once(Socket& socket);

}  // namespace outflank::tcp
