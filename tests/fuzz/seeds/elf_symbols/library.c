int cudaMalloc(void);

int cudaFree(void)
{
    return cudaMalloc();
}
