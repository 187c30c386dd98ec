#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "bake/import/isolation/channel.hpp"
#include "bake/import/isolation/server.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// Work that is done in a process of its own, so that its crash or its hang is only an error.
///
/// A program with threads cannot safely fork. So it starts its own file again, under the job's name, as a server with
/// one thread, which forks for each request. Servers are kept, and there are as many as there were requests at once.
class IsolatedJob {
 public:
  /// Define it at namespace scope. In the server, this never returns: `main` does not run there, and `work` may use no
  /// global that needs a constructor.
  IsolatedJob(const char* name, IsolatedWork work);
  ~IsolatedJob();

  /// `receive` takes what the work sends; after an error, that is of no use. The error names no file. Several threads
  /// may call this at once.
  [[nodiscard]] Result<> run(std::string request, const std::function<void(Channel&)>& receive);

 private:
  class Server;

  [[nodiscard]] Result<std::unique_ptr<Server>> ready_server();

  const char* name_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Server>> idle_;
};

}  // namespace brickyard
