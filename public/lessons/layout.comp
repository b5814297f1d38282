#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Scene {
  float time;
  vec3 light;
  float power;
  mat2 turn;
};

void main() {
  time = 1.0;
  light = vec3(2.0, 3.0, 4.0);
  power = 5.0;
  turn = mat2(6.0, 7.0, 8.0, 9.0);
}
