cmake_minimum_required(VERSION 3.14)
project(ramps C)
add_executable(${PROJECT_NAME} src/host.c)
target_link_libraries(${PROJECT_NAME} OpenCL)
