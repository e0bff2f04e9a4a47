# GitLab runs this after each push. It fails only if a step that you have started is wrong.
# Your instructor marks your work separately.
check:
  image: rust:1
  timeout: 20 minutes
  # A newer push makes an older run useless.
  interruptible: true
  script:
    - cargo xtask check
