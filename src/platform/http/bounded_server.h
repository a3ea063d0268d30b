#pragma once

#include <httplib.h>

#include <algorithm>
#include <limits>
#include <string_view>
#include <type_traits>

namespace shatter {

/// For a request's first line and all its headers together.
constexpr std::size_t most_head_bytes = 64 << 10;

/// Fails to read once `bytes_left` is used up.
template <class Stream>
class BoundedStream final : public Stream {
 public:
  BoundedStream(Stream& inner, std::size_t& bytes_left) : inner_(inner), bytes_left_(bytes_left) {}

  ssize_t read(char* bytes, std::size_t size) override {
    if (bytes_left_ == 0) return -1;
    const ssize_t count = inner_.read(bytes, std::min(size, bytes_left_));
    if (count > 0) bytes_left_ -= static_cast<std::size_t>(count);
    return count;
  }
  ssize_t write(const char* bytes, std::size_t size) override { return inner_.write(bytes, size); }
  [[nodiscard]] bool is_readable() const override { return inner_.is_readable(); }
  [[nodiscard]] bool is_writable() const override { return inner_.is_writable(); }
  [[nodiscard]] socket_t socket() const override { return inner_.socket(); }
  void get_remote_ip_and_port(std::string& ip, int& port) const override {
    inner_.get_remote_ip_and_port(ip, port);
  }
  void get_local_ip_and_port(std::string& ip, int& port) const override {
    inner_.get_local_ip_and_port(ip, port);
  }

 private:
  Stream& inner_;
  std::size_t& bytes_left_;
};

/// Answers one request to a connection. The library would keep any number of headers, and the whole
/// of a line before it looks at its length, and all that before the token can be checked.
template <class Server, class Stream>
class HeadBoundedServer final : public Server {
  bool process_and_close_socket(socket_t socket) override {
    const auto with_stream = [&](auto patience, auto use) {
      return httplib::detail::process_client_socket(socket, patience, 0, this->write_timeout_sec_,
                                                    0, use);
    };
    const auto has_begun = [](Stream& stream) { return stream.is_readable(); };
    const auto answer = [this](Stream& stream) {
      std::size_t bytes_left = most_head_bytes;
      BoundedStream<Stream> bounded(stream, bytes_left);
      const auto after_head = [&](httplib::Request&) {
        bytes_left = std::numeric_limits<std::size_t>::max();
      };
      bool is_closed = false;
      return this->process_request(bounded, true, is_closed, after_head);
    };

    // A browser opens connections that it never uses, which must not hold up the server's end.
    const bool answered = with_stream(this->keep_alive_timeout_sec_, has_begun) &&
                          with_stream(this->read_timeout_sec_, answer);
#ifdef _WIN32
    ::shutdown(socket, SD_BOTH);
    ::closesocket(socket);
#else
    ::shutdown(socket, SHUT_RDWR);
    ::close(socket);
#endif
    return answered;
  }
};

/// Later versions of the library have other hooks, and are left to their own limits.
using BoundedServer =
    std::conditional_t<(std::string_view(CPPHTTPLIB_VERSION) < "0.16"),
                       HeadBoundedServer<httplib::Server, httplib::Stream>, httplib::Server>;

}  // namespace shatter
