// Lines, words and numbers of a stream are outside data, unless the program has
// written them.
//
// RUN: sh %S/Inputs/each-library.sh %s %refute_cxx -std=c++20

#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

int settings(std::istream &in) {
  for (std::string line; std::getline(in, line);)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'std::string::front' breaks its precondition when 'std::getline' reads 0 characters
    if (line.front() == ';')
      return 1;
  return 0;
}
int words(std::istream &in) {
  std::string word;
  return in >> word ? word.front() : 0;
}

int typed() {
  std::string line;
  std::getline(std::cin, line);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'std::string::back' breaks its precondition when 'std::getline' reads
  return line.back();
}

int number(std::istream &in) {
  int n = 1;
  in >> n;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when '{{.*}}operator>>' sets n = 0
  return 10 / n;
}

static int part(std::istream &in) {
  int n = 1;
  std::string rest;
  in >> n;
  std::getline(in, rest);
  return 10 / n + rest.front();
}
int own() {
  std::istringstream in("5 apples");
  return part(in);
}
