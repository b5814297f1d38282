//! Runs kernels on the GPU path. These tests need lavapipe (Debian's `mesa-vulkan-drivers`).
