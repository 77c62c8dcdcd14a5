stuck:
  pod/app:
    deleting: true
    finalizers:
      - example.com/cleanup
healed:
  pod/app:
    absent: true
