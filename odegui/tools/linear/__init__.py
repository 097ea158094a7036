"""The nonlinear model beside its LTV models."""
