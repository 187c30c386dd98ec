# A game's build. It uses an installed Brickyard, or builds the one at -DBRICKYARD_URL=... and -DBRICKYARD_TAG=...
cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES C CXX)

if(BRICKYARD_URL)
  include(FetchContent)
  FetchContent_Declare(Brickyard GIT_REPOSITORY ${BRICKYARD_URL} GIT_TAG ${BRICKYARD_TAG})
  FetchContent_MakeAvailable(Brickyard)
elseif(NOT TARGET Brickyard::shared)
  find_package(Brickyard REQUIRED)
endif()

add_executable(breach breach.c)
target_link_libraries(breach PRIVATE Brickyard::shared)

add_executable(replicate replicate.cpp)
target_link_libraries(replicate PRIVATE Brickyard::static)

set_target_properties(breach replicate PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 17)
