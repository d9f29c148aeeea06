# Each library uses only those above it.
add_subdirectory(Basic)
add_subdirectory(Logic)
add_subdirectory(Solver)
add_subdirectory(Analysis)
add_subdirectory(Engine)
add_subdirectory(Report)
add_subdirectory(Passes)
add_subdirectory(EK9)
