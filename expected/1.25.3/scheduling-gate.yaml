refused:
  pod/app:
    refusal: "Pod in version \"v1\" cannot be handled as a Pod: strict decoding error: unknown field \"spec.schedulingGates\""
