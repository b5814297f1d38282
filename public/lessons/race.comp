#version 450
layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer Data { uint values[]; };
layout(binding = 1) buffer Result { uint total; };
shared uint partial[8];

void main() {
  uint i = gl_LocalInvocationID.x;
  partial[i] = values[i];
  barrier();
  for (uint reach = 4u; reach > 0u; reach /= 2u) {
    if (i < reach) partial[i] += partial[i + reach];
  }
  if (i == 0u) total = partial[0];
}
