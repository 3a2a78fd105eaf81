#include "inputs.h"

TEST {
  float4 a = (float4)(real(1), real(2), real(3), real(4));
  float4 b = (float4)(real(5), real(6), real(7), real(8));
  PUT(0, as_uint(dot(a, b)));
  PUT(1, as_uint(dot(a.xyz, b.wzy)));
  PUT(2, as_uint(dot(a.xy, b.zw)));
}

// gives: 4101b6ef 412ceb80 41193b3f 41388478 410e9588 40c7a9e8 4134e75e 41059c34
// gives: 410141a5 41269703 4102accb 41078a31 410a27af 4120726e 4102e6bc 412365f2
// gives: 412b1a00 4103ee6d 410ec780 411154cf 410ed791 41246c23 410dee67 410716de
// gives: 4108b0c6 41275bc7 40effa28 4131ed5c 410061fc 41019aa5 412387f5 41061f6d

// gives: 40c87d3a 40f0893b 40df8be8 410e27c6 40f5c1ef 4093b664 410079f9 40cf023f
// gives: 40c0a365 410c57bf 40c3fc0b 40b2702d 40ba9507 40e68ae6 40ce6176 40dfee60
// gives: 40f095e8 40be1fee 40d51894 40b3ac6e 40eb251d 40e34d2c 40d3d2c0 40aeef03
// gives: 40adecbd 40d9eb93 40bdea77 410e8705 40bbe48e 40c845cf 410a418d 40b834ca

// gives: 4091a44c 40bf6d71 4092890c 40b883e3 409cabab 403ad12c 40cf31e4 409f41c0
// gives: 409cc9e2 40ac72e8 4085e5b1 4080b3ea 409496d1 4078aefe 40950d9f 40770da5
// gives: 4093b5c8 4080afa0 4056186a 406dddab 4099f0e2 409c6151 408485f5 4065dafe
// gives: 407c88f9 40966a5c 4042a09d 40ab1834 408a45ca 40559920 40b36a83 408c6a4d
