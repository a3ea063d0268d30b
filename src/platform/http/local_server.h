#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

namespace shatter {

struct HttpRequest {
  std::string method, path, body;
  std::map<std::string, std::string> query;
};

struct HttpReply {
  int status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
  std::string content_policy = "default-src 'none'";  ///< Content-Security-Policy.
};

/// An HTTP server for one user of this machine. It listens on 127.0.0.1 alone, and answers 403 to a
/// request that lacks its token, or names another Host or Origin. It knows nothing of files.
class LocalServer {
 public:
  static constexpr std::size_t most_body_bytes = 1 << 20;

  /// Is called on several threads at once, with GET and POST requests that passed the guards.
  using Handler = std::function<HttpReply(const HttpRequest&)>;

  /// Serves until its end. Port 0 is any that is free. Throws an output error if it cannot listen.
  LocalServer(int port, Handler handler);
  ~LocalServer();
  LocalServer(const LocalServer&) = delete;
  LocalServer& operator=(const LocalServer&) = delete;

  /// With the token.
  [[nodiscard]] std::string address() const;

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

}  // namespace shatter
